mod emitted;
mod families;
mod formulas;
