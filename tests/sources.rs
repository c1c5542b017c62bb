//! What the solution files have in common.

const SOURCES: [&str; 3] = [
    include_str!("../src/bin/breakingbranches.rs"),
    include_str!("../src/bin/castle.rs"),
    include_str!("../src/bin/mismars.rs"),
];

#[test]
fn the_copies_of_the_input_and_output_code_are_identical() {
    let copies = SOURCES.map(|source| source.split_once("// ---- Input and output").unwrap().1);
    assert!(copies.iter().all(|copy| *copy == copies[0]));
}

#[test]
fn no_solution_holds_unsafe_code_floating_point_or_tests() {
    for word in ["unsafe", "f32", "f64", "cfg(test)"] {
        assert!(SOURCES.iter().all(|source| !source.contains(word)), "{}", word);
    }
}
