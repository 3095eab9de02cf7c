//! The period of any game of one number.
