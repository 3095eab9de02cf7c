mod emitted;
mod families;
mod formulas;
mod traps;
mod updates;
