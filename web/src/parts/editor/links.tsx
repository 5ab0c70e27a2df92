// Links in an event's text, which strangers write. Only these four schemes open.

const LINK = /\b((?:https?:\/\/|mailto:|tel:)[^\s<>"]*[^\s<>".,;:!?')\]])/i;

const Link = ({ to }: { to: string }) => (
  <a href={to} target="_blank" rel="noopener noreferrer">
    {to}
  </a>
);

/** Splitting by a pattern with a group leaves what it matched at the odd places. */
const isLink = (_: string, at: number) => at % 2 === 1;

export const Linked = ({ text }: { text: string }) => (
  <p class="written">
    {text.split(LINK).map((part, at) => (isLink(part, at) ? <Link key={at} to={part} /> : part))}
  </p>
);

/** For text that is in a field, where nothing can be clicked. */
export function LinksIn({ text }: { text: string }) {
  const links = [...new Set(text.split(LINK).filter(isLink))];
  if (!links.length) return null;
  return (
    <ul class="links" aria-label="Links">
      {links.map((each) => (
        <li key={each}>
          <Link to={each} />
        </li>
      ))}
    </ul>
  );
}
