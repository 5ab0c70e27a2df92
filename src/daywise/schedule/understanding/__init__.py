"""From what a calendar says to what it means for this person: whose event it is, and whether it can move."""

from daywise.schedule.understanding.commitment import DECLINED
from daywise.schedule.understanding.interpreter import Interpreter, is_own_address

__all__ = ["DECLINED", "Interpreter", "is_own_address"]
