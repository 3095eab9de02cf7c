mod emitted;
mod families;
mod formulas;
mod updates;
