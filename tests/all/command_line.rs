//! The three binaries end to end: spellings, bad input, arguments and failed writes.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

const BRANCHES: &str = env!("CARGO_BIN_EXE_breakingbranches");
const CASTLE: &str = env!("CARGO_BIN_EXE_castle");
const MISMARS: &str = env!("CARGO_BIN_EXE_mismars");

/// Each binary with one of its samples, on one line, and the answer.
fn samples() -> impl Iterator<Item = (String, String, String)> {
    crate::solutions::sources().into_iter().map(|(path, _)| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let (input, answer) = crate::solutions::samples(name).pop().unwrap();
        let binary = Path::new(CASTLE).with_file_name(name).display().to_string();
        (binary, input.trim_end().replace('\n', " "), answer)
    })
}

/// The exit code, standard output and standard error.
type Outcome = (i32, String, String);

fn finish(command: &mut Command, input: &[u8], close_output: bool) -> Outcome {
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    if close_output {
        drop(child.stdout.take());
    }
    // A program that refuses its arguments or its input's size does not read to the end.
    let _ = child.stdin.take().unwrap().write_all(input);
    outcome(child.wait_with_output().unwrap())
}

fn outcome(output: Output) -> Outcome {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(binary: &str, arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    finish(Command::new(binary).args(arguments).stdout(Stdio::piped()), input.as_ref(), false)
}

fn success(output: &str) -> Outcome {
    (0, output.to_string(), String::new())
}

fn assert_one_line(message: &str, phrases: &[&str]) {
    let line = message.strip_suffix('\n').unwrap();
    assert!(line.len() < 200 && !line.contains(char::is_control), "{:?}", message);
    assert!(phrases.iter().all(|phrase| line.contains(phrase)), "{:?}: {:?}", phrases, message);
}

fn assert_refused(binary: &str, input: impl AsRef<[u8]>, phrases: &[&str]) {
    let (code, output, message) = run(binary, &[], input);
    assert_eq!((code, output.as_str()), (1, ""), "{}", message);
    assert_one_line(&message, phrases);
}

#[test]
fn ordinary_spellings_are_accepted() {
    for (ref binary, input, ref answer) in samples() {
        let mut spellings = vec![input.to_string(), format!("\u{feff}{}\r\n", input)];
        for space in [" ", "\t", "\n", "\r\n", "\r", "\n\n  ", "\u{a0}", "\u{3000}", " +", " 00"] {
            spellings.push(format!("{}{}\n", space, input.replace(' ', space)));
        }
        for spelling in spellings {
            assert_eq!(run(binary, &[], &spelling), success(answer), "{:?}", spelling);
        }
    }
}

/// Types `input` and keeps standard input open, as a terminal does.
fn type_in(binary: &str, input: &str) -> Outcome {
    let mut command = Command::new(binary);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(input.as_bytes()).unwrap();
    let (done, wait) = mpsc::channel();
    thread::spawn(move || done.send(child.wait_with_output().unwrap()));
    outcome(wait.recv_timeout(Duration::from_secs(30)).expect("it waits for more input"))
}

#[test]
fn the_line_that_settles_it_is_answered_at_once() {
    for (ref binary, input, ref answer) in samples() {
        for typed in [format!("{}\n", input), format!("\n{} \r\n\n", input.replace(' ', "\n"))] {
            assert_eq!(type_in(binary, &typed), success(answer));
        }
        for extra in [" 7\n", "\n7\n", "\n\n7"] {
            let (code, output, message) = type_in(binary, &(input.clone() + extra));
            assert_eq!((code, &output), (0, answer));
            assert_one_line(&message, &["warning", "\"7\""]);
        }
        let (code, _, message) = type_in(binary, "x\n");
        assert_eq!(code, 1);
        assert_one_line(&message, &["found \"x\""]);
    }
}

#[test]
fn no_value_is_split_where_one_read_ends() {
    for blanks in 8185..8195 {
        let input = format!("{}25\u{a0}200\n10\n", "\n".repeat(blanks));
        assert_eq!(run(CASTLE, &[], input), success("13\n"));
    }
}

#[test]
fn leftovers_earn_a_warning_and_the_answer() {
    for (ref binary, input, ref answer) in samples() {
        for extra in [&b" 7"[..], b"\nend", b"\n\x1a", b"\n\xff\xfe", b"\n\0"] {
            let (code, output, message) = run(binary, &[], [input.as_bytes(), extra].concat());
            assert_eq!((code, output.as_str()), (0, answer.as_str()));
            assert_one_line(&message, &["warning"]);
        }
    }
}

#[test]
fn every_value_is_named_when_it_is_missing_malformed_or_out_of_range() {
    let (huge, large) = (10i64.pow(18), 10i64.pow(9));
    for (binary, before, name, low, high) in [
        (BRANCHES, "", "n (branch length)", 1, huge),
        (CASTLE, "", "n (soldiers)", 1, huge),
        (CASTLE, "1", "s (castle strength)", 1, huge),
        (CASTLE, "1 1", "dpw (defenders per wave)", 0, huge),
        (MISMARS, "", "n (aliens)", 3, 1_000_000),
        (MISMARS, "3", "a (direct damage)", 1, large),
        (MISMARS, "3 2", "b (splash damage)", 1, large),
        (MISMARS, "1000000 2 1 5", "health of alien 2", 0, large),
    ] {
        let expected = format!("{}: expected a whole number from {} to {}", name, low, high);
        assert_refused(binary, before, &[&expected, "found the end of the input"]);
        let (below, above) = ((low - 1).to_string(), (high + 1).to_string());
        for bad in [&below, &above, "18446744073709551620", "x", "4.0", "1e3", "1,000", "1_0"] {
            let found = format!("found \"{}\"", bad);
            assert_refused(binary, format!("{} {}\n", before, bad), &[&expected, &found]);
        }
    }
}

#[test]
fn the_ends_of_each_range_are_answered() {
    let (huge, large) = ("1000000000000000000", "1000000000");
    assert_eq!(run(BRANCHES, &[], "1"), success("Bob\n"));
    assert_eq!(run(BRANCHES, &[], huge), success("Alice\n1\n"));
    assert_eq!(run(CASTLE, &[], "1 1 0"), success("1\n"));
    assert_eq!(run(CASTLE, &[], [huge; 3].join(" ")), success("1\n"));
    assert_eq!(run(MISMARS, &[], "3 1 1 0 0 0"), success("1\n2\n"));
    assert_eq!(run(MISMARS, &[], format!("3 {}", [large; 5].join(" "))), success("2\n2 2\n"));
    // One shot kills three neighbours.
    let (code, output, _) = run(MISMARS, &[], format!("1000000 1 1{}", " 0".repeat(1_000_000)));
    assert_eq!((code, output.lines().next()), (0, Some("333334")));
}

#[test]
fn a_bad_token_is_shown_clipped_and_escaped() {
    assert_refused(CASTLE, "\x1b[2J", &["\\u{1b}[2J"]);
    assert_refused(CASTLE, "\u{ff11}", &["\\u{ff11}"]);
    assert_refused(CASTLE, "9".repeat(100_000), &["999\"..."]);
}

#[test]
fn other_encodings_are_named() {
    for (ref binary, input, _) in samples() {
        for mark in ["\u{feff}", ""] {
            for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                let text = format!("{}{}\r\n", mark, input);
                let utf16: Vec<u8> = text.encode_utf16().flat_map(bytes).collect();
                assert_refused(binary, utf16, &["not UTF-8", "UTF-16"]);
            }
        }
        assert_refused(binary, [b"\xa0", input.as_bytes()].concat(), &["not UTF-8"]);
    }
}

#[test]
fn the_input_cap_holds_from_both_sides() {
    let mut input = vec![b' '; 64 << 20];
    input[0] = b'3';
    assert_eq!(run(BRANCHES, &[], &input), success("Bob\n"));
    input.push(b' ');
    assert_refused(BRANCHES, &input, &["64 MiB"]);
}

#[test]
fn mismars_lists_ten_million_shots_and_refuses_a_billion() {
    let (code, output, _) = run(MISMARS, &[], "3 2 1 9999999 1 1");
    assert!(code == 0 && output == format!("10000000\n2{}\n", " 2".repeat(9_999_999)));
    assert_refused(MISMARS, "3 2 1 1000000000 1 1", &["1000000001 shots", "limit 40000000"]);
    assert_refused(MISMARS, format!("100000 2 1{}", " 999999999".repeat(100_000)), &["limit"]);
}

#[test]
fn help_and_unknown_arguments_print_the_usage() {
    for (ref binary, input, _) in samples() {
        let (code, usage, message) = run(binary, &["--help"], "");
        assert!(code == 0 && usage.starts_with("usage: ") && message.is_empty());
        let (code, output, message) = run(binary, &["--\x1b"], input);
        assert!(code == 2 && output.is_empty() && message.ends_with(&usage));
        assert!(message.contains("unknown argument") && !message.contains('\x1b'));
    }
    assert!(run(CASTLE, &["--trace"], "1 2 1").1.starts_with("castle wins in 2 rounds\n"));
    assert_eq!(run(MISMARS, &["--trace"], "").0, 2);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for (ref binary, input, _) in samples() {
        let outcome = finish(Command::new(binary).stdout(Stdio::piped()), input.as_bytes(), true);
        assert_eq!(outcome, success(""));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for (ref binary, input, _) in samples() {
        let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        let (code, _, message) = finish(Command::new(binary).stdout(full), input.as_bytes(), false);
        assert_eq!(code, 1);
        assert_one_line(&message, &["cannot write the output"]);
    }
}
