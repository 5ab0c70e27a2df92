/** Always mounted. It watches `justSaved`, and shows what that event collides with and what usually goes with it. */
export const FollowUp = () => null;
