//! The tests of the solutions. They form one crate, which builds sooner than one for each file.

mod breakingbranches;
mod castle;
mod command_line;
mod mismars;
mod random;
mod solutions;
mod sources;
