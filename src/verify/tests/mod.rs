//! One false certificate for each of the checker's rules, which nothing but that rule refuses.

mod changes;

use super::*;

/// `steps` has a semicolon between lines.
fn certificate(game: &str, position: &str, value: &str, steps: &str) -> String {
    let steps = steps.replace("; ", "\n");
    format!("plyline proof 1\ngame {game}\nposition {position}\nvalue {value}\n{steps}\nqed\n")
}

fn checked(text: &str) -> Result<Claim, Flaw> {
    verify(&mut text.as_bytes(), 1 << 30)
}

#[track_caller]
fn refused(text: &str, cause: &str) {
    let flaw = checked(text).expect_err(text);
    assert!(flaw.cause.contains(cause), "{flaw}\n{text}");
}

/// Rows of `position | value | steps | cause`, where no cause means that it is accepted.
#[track_caller]
fn judge(game: &str, rows: &str) {
    for row in rows.trim().lines() {
        let [position, value, steps, cause] = row.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{row}");
        };
        let text = certificate(game, position, value, steps);
        if cause.is_empty() {
            checked(&text).unwrap_or_else(|flaw| panic!("{flaw}\n{text}"));
        } else {
            refused(&text, cause);
        }
    }
}

#[test]
fn the_frame_must_be_whole() {
    let good = certificate("mnk:1,7,3", "xx5 x", "win 1", "proof x goals; win c1");
    assert_eq!(checked(&good.replace('\n', " # why\r\n\r\n")).unwrap().plies, Some(1));
    for (old, new, cause) in [
        ("plyline proof", "proof", "no certificate"),
        ("proof 1", "proof 2", "reads format 1, not 2"),
        ("game mnk", "rule mnk", "expected the game"),
        ("1,7,3", "1,8,3", "the game's is 1x8"),
        ("win 1", "win", "a value is"),
        ("x goals", "o goals", "needs no such proof"),
        ("goals", "magic", "by moves or by goals"),
        ("qed\n", "", "ends before"),
        ("qed\n", "win c1\n", "expected 'qed'"),
        ("qed\n", "qed\nqed\n", "more after"),
        ("win c1", "win h1", "not a square"),
        ("win c1", &format!("win c1{}d1", " ".repeat(1 << 20)), "longer than 1 MiB"),
    ] {
        refused(&good.replace(old, new), cause);
    }
    assert_eq!(checked(&good.replace("c1", "d1")).unwrap_err().line, 6);
}

#[test]
fn a_claim_needs_all_its_proofs() {
    judge(
        "mnk:1,7,3",
        "xxx4 o | loss 0 |                                              |
         xxx4 o | draw   |                                              | ended otherwise
         xx5 x  | draw   | proof x goals; win c1                        | the proof for o
         xx5 x  | draw   | proof x goals; win c1; proof x goals; win c1 | no such proof",
    );
    judge("standard:5,7", "7/7/7/7/xxxx1x1 x | win 1 | proof x goals; win e1 | only in freestyle");
}

#[test]
fn steps_keep_to_the_turn_and_the_plies() {
    judge(
        "mnk:1,7,3",
        "3x3 x  | win 3  | proof x goals; move c1; threat b1; threat e1; end |
         3x3 x  | win 3  | proof x goals; move c1; block b1; win e1          |
         3x3 x  | win 2  | proof x goals; move c1; block b1; win e1          | more plies
         3x3 x  | win 2  | proof x goals; move c1; threat b1; threat e1; end | more plies
         2xx3 o | loss 2 | proof x goals; outside 02; win e1                 | the foe gets
         2xx3 o | loss 1 | proof x goals; reply b1; win e1; threat b1; end   | more plies
         xx5 x  | win 1  | proof x goals; win d1                             | completes no goal
         3x3 o  | loss 9 | proof x goals; move c1; win b1                    | the foe to move
         xx5 o  | loss 9 | proof x goals; pass; win c1                       | the foe to move
         xx5 o  | loss 9 | proof x goals; win c1                             | the foe to move
         2xx3 x | win 9  | proof x goals; block b1                           | the hero to move
         2xx3 x | win 9  | proof x goals; threat b1; threat e1; end          | the hero to move
         xx5 o  | loss 9 | proof x goals; block g1; win c1                   | does not threaten
         7 x    | win 9  | proof x goals; pass; end                          | expected a step",
    );
    judge(
        "mnk:1,9,3",
        "1xx2oo2 o | loss 2 | proof x goals; block a1; win d1          | can win at once
         1xx2oo2 o | loss 2 | proof x goals; threat a1; threat d1; end | can win at once",
    );
}

#[test]
fn every_move_of_the_foe_needs_a_case() {
    judge(
        "mnk:1,7,3",
        "2xx3 o | loss 2 | proof x goals; threat b1; end                                   | no case answers b1
         2xx3 o | loss 2 | proof x goals; reply b1; win e1; end                            | answers a1 e1 f1 g1
         2xx3 o | loss 2 | proof x goals; outside 70; win e1; outside 22; win b1; end      | answers f1
         2xx3 o | loss 2 | proof x goals; outside 50; win e1; outside 22; win b1; end      |
         xx5 o  | loss 2 | proof x goals; outside 78; win c1; end                          | completes no goal
         xx5 o  | loss 2 | proof x goals; threat c1; same c1 c1; end                       | not answered yet
         xx5 o  | loss 2 | proof x goals; threat c1; same d1 c1; end                       | in a goal without d1
         xx5 o  | loss 4 | proof x goals; threat g1 c1; end                                | end with the hero's
         xx5 o  | loss 4 | proof x goals; threat d1; threat c1; end                        | completes no goal
         xx5 o  | loss 4 | proof x goals; threat g1 f1 c1; end                             | does not threaten
         2x4 o  | loss 3 | proof x goals; threat d1 b1 e1; end                             | more plies",
    );
    // The foe's stones on the top rank make its own threats count.
    judge(
        "mnk:2,7,3",
        "o6/2x4 o   | loss 4 | proof x goals; threat d1 b1 e1; end            | answers b1 d1 e1 b2 c2
         7/o2x3 o   | loss 9 | proof x goals; threat e1 c1 f1 g1 a2           | can win at once",
    );
    // The hero's goal alone tells b2 from b1, and then the foe's alone.
    judge(
        "mnk:2,3,3",
        "o2/x2 x | draw | proof o goals; reply b1; move c1; pairing; same b1 c1 b2 | b2 is in a goal without b1
         o2/x2 x | draw | proof o goals; reply b2; move c1; pairing; same b2 c2 b1 | b1 is in a goal without b2",
    );
}

#[test]
fn what_the_foe_is_given_is_lost_to_the_hero() {
    judge(
        "mnk:1,7,3",
        "xx5 x | win 1 | proof x goals; zone 7c; win c1       |
         xx5 x | win 1 | proof x goals; zone 78; win c1       | completes no goal
         xx5 x | win 1 | proof x goals; zone 4; win c1        | the foe gets
         xx5 x | win 1 | proof x goals; zone 7g; win c1       | hexadecimal
         xx5 x | win 1 | proof x goals; passive; win c1       | completes no goal
         xx5 x | draw  | proof x goals; pair c1 d1; win c1    | completes no goal",
    );
}

#[test]
fn pairings_and_potentials_must_hold_and_prove_no_win() {
    let stolen = "proof x goals; pass; see 1";
    judge(
        "mnk:1,6,3",
        &format!(
            "6 x | draw  | proof o goals; lemma 1; pairing b1 c1 d1 e1; {stolen}             |
             6 x | draw  | proof o goals; lemma 1; pair b1 c1; pairing d1 e1; {stolen}       |
             6 x | draw  | proof o goals; lemma 1; pairing b1 c1; {stolen}                   | through d1 e1 holds
             6 x | draw  | proof o goals; lemma 1; pairing b1 c1 c1 d1 d1 e1; {stolen}       | c1 is paired twice
             6 x | draw  | proof o goals; lemma 1; pairing c1 c1 d1 d1; {stolen}             | c1 is paired twice
             6 x | draw  | proof o goals; lemma 1; pairing b1 c1 d1; {stolen}                | no partner
             6 x | draw  | proof o goals; lemma 1; pair b1 c1; pairing c1 d1; {stolen}       | holds no pair
             6 x | draw  | proof o goals; lemma 1; pair a1 d1 b1 e1 c1 f1; {stolen}          | the foe gets
             6 x | draw  | proof o goals; lemma 1; potential; {stolen}                       | not below a half
             6 x | win 9 | proof x goals; pairing b1 c1 d1 e1                                | a step to win
             6 x | win 9 | proof x goals; pair b1 c1                                         | a step to win
             x5 x | win 9 | proof x goals; potential                                         | a step to win"
        ),
    );
    // Equal goals count once, and not at all only if a smaller one is there.
    judge(
        "mnk:1,4,3",
        &format!(
            "4 x | draw | proof o goals; lemma 1; zone 6; potential; {stolen} |
             4 x | draw | proof o goals; lemma 1; zone 2; potential; {stolen} | not below a half"
        ),
    );
}

#[test]
fn a_lemma_serves_only_positions_that_are_as_good() {
    let first = "proof x goals; reply a1; lemma 1 1; win e1";
    judge(
        "mnk:1,7,3",
        &format!(
            "2xx3 o | loss 2 | proof x goals; reply b1; lemma 1 1; win e1; reply a1; see 1; threat b1; end |
             2xx3 o | loss 2 | {first}; reply e1; see 1                        | needs a goal of the hero's
             2xx3 o | loss 2 | proof x goals; reply a1; lemma 1 2; win e1      | more plies
             2xx3 o | loss 4 | proof x goals; reply a1; lemma 1 0; win e1      | more plies
             7 x    | win 9  | proof x goals; lemma 1 9; see 1                 | lemma 1 is not proven
             7 x    | win 9  | proof x goals; lemma 1                          | a step to win
             2xx3 o | loss 4 | {first}; reply a1; pass; see 1                  | the other side is to move
             2xx3 o | loss 3 | {first}; reply a1; pass; reply a1; see 1        | more plies
             2xx3 o | loss 2 | {first}; reply a1; see 1 4                      | symmetry 4 does not hold
             2xx3 o | loss 2 | {first}; reply a1; see 1 0 0                    | too many words
             3x3 o  | draw   | proof x goals; reply a1; passive; lemma 1; potential; reply g1; see 1   | a goal of the foe's
             3x3 o  | draw   | proof x goals; reply a1; passive; lemma 1; potential; reply g1; see 1 1; end | no case answers"
        ),
    );
}

#[test]
fn a_proof_by_moves_answers_every_reply() {
    let fork = "x1o/1o1/x1x o";
    let stated = format!("proof x moves; at {fork} within 2");
    judge(
        "tictactoe",
        &format!(
            "{fork} | loss 2 | {stated}; a2 b1; else a2; end          |
             {fork} | loss 2 | {stated}; else a2; end                 | after a2: a2 is illegal
             {fork} | loss 2 | {stated}; a2 b1; end                   | there is no answer
             {fork} | loss 2 | {stated}; a2 b1; a2 b1; else a2; end   | answered twice
             {fork} | loss 2 | {stated}; a2 b3; else a2; end          | is not proven
             {fork} | loss 1 | {stated}; a2 b1; else a2; end          | not proven within 1
             {fork} | loss 1 | proof x moves; at {fork} within 1; a2 b1; else a2; end | more plies
             {fork} | loss 2 | proof x moves; at {fork}; a2 b1; else a2; end          | within PLIES
             {fork} | loss 2 | proof x moves; end                     | is not proven
             {fork} | loss 2 | proof x moves; at x1o/1o1/x1x x within 2 | o is not to move
             {fork} | loss 2 | proof x moves; at xxx/oo1/3 o within 2   | o is not to move
             x1o/1o1/x2 x  | win 3  | proof x moves; move c1; at {fork} within 2; a2 b1; else a2; end |
             x1o/1o1/x2 x  | win 2  | proof x moves; move c1; at {fork} within 2; a2 b1; else a2; end | not proven within 1
             x1o/1o1/x2 x  | win 0  | proof x moves; move a2; end     | more plies
             x1o/1o1/x2 x  | win 1  | proof x moves; move a1; end     | a1 is illegal
             xox/xoo/ox1 x | win 1  | proof x moves; move c1; end     | is drawn
             xox/xoo/ox1 o | loss 0 | proof x moves; at xox/xoo/ox1 o within 0 | more plies
             xox/xoo/ox1 x | draw   | proof x moves; move c1; end; proof o moves; at xox/xoo/ox1 x; end |
             xx1/oo1/xox o | draw   | proof x moves; at xx1/oo1/xox o; c3 c2; end | o wins once c2"
        ),
    );
    // Black's overline is a foul.
    judge("renju:5,7", "7/7/7/7/xxx1xx1 x | win 1 | proof x moves; move d1; end | o wins once d1");
    let reply = "proof x moves; at ooooo/5/2n2/5/xxxxx o opening; a5a2 c3c2,a1b2";
    judge(
        "neutron",
        &format!("ooooo/5/2n2/5/xxxxx o opening | draw | {reply} 2 | symmetry 2 does not hold"),
    );
}

#[test]
fn a_win_may_not_pass_through_a_position_that_has_stood_twice() {
    let twice = "b1a1 b5a5 a1c1 a5c5 c1a1 c5a5 a1c1 a5c5 c1a1";
    let (fen, reply) = ("2oo1/2x2/5/2o2/x2x1 o", "c5a5 a1c1");
    judge(
        "neutreeko",
        &format!(
            "{twice} | win 9  | proof o moves; move c5a5; end                  | drawn once c5a5
             {twice} | loss 8 | proof x moves; at {fen} within 8; {reply}; end | drawn once c5a5
             {fen}   | win 9  | proof o moves; move c5a5; end                  | is not proven"
        ),
    );
}

#[test]
fn no_symmetry_holds_once_a_position_has_stood_twice() {
    let steps = "proof o moves; at 1o1o1/2x2/5/2o2/1x1x1 x; b1a1 b5a5 1";
    judge("neutreeko", &format!("startpos | draw | {steps}; end | there is no answer"));
    let history = "b1a1 b5a5 a1c1 a5c5 c1a1 c5a5 a1c1";
    let steps = "proof x moves; at 1o1o1/2x2/5/2o2/1x1x1 o; b5a5 b1a1 1";
    judge("neutreeko", &format!("{history} | draw | {steps}; end | symmetry 1 does not hold"));
}

#[test]
fn memory_and_depth_are_bounded() {
    let nested = |count| (0..count).map(|name| format!("lemma {name}; ")).collect::<String>();
    let text = |count| {
        certificate("mnk:30,30,5", "startpos", "draw", &format!("proof o goals; {}", nested(count)))
    };
    refused(&text(400), "nested more than 300");
    let is_short = |text: &str, bytes| {
        verify(&mut text.as_bytes(), bytes).is_err_and(|flaw| flaw.cause.contains("--memory"))
    };
    assert!(is_short(&text(200), 1 << 20));
    assert!(is_short(include_str!("../../../tests/data/proofs/neutreeko-win.proof"), 100));
    // A name that is given again takes no more memory.
    let cases = |name: fn(usize) -> usize| {
        let cases: String =
            (0..50).map(|count| format!("reply a1; lemma {} 1; win e1; ", name(count))).collect();
        certificate(
            "mnk:1,7,3",
            "2xx3 o",
            "loss 2",
            &format!("proof x goals; {cases}threat b1; threat e1; end"),
        )
    };
    assert!(is_short(&cases(|count| count), 5000) && !is_short(&cases(|_| 1), 5000));
}
