//! Gradescope's `results.json`. Its default format is HTML, so every output is marked as plain text.

use serde_json::{Value, json};

use super::evidence;
use super::feedback::for_student;
use crate::evidence::BUILD;
use crate::evidence::{PartResult, SubmissionResult, Verdict};
use crate::record::Containment;
use crate::text::{one_line, plain};

const UNDECIDED: &str = "NOT A FINAL SCORE. Course staff must look at this submission before it has a mark.";

/// `visibility` is one of Gradescope's words. Whether the program builds is always shown.
pub fn results(result: &SubmissionResult, suite: &str, containment: Containment, visibility: &str) -> Value {
    let result = for_student(result, suite);
    let is_undecided = |part: &PartResult| matches!(part.verdict, Verdict::Review | Verdict::Error);
    let needs_review = result.parts.iter().any(|part| is_undecided(part) && part.max > 0.0);
    let test = |(index, part): (usize, &PartResult)| {
        let comment = part.mark.iter().map(|mark| plain(&mark.comment));
        let state = match part.verdict {
            Verdict::Manual => "A person will mark this part.",
            Verdict::Review => "This could not be read, so a person will mark it.",
            Verdict::Error => "The autograder failed here, through no fault of yours. Tell the course staff.",
            Verdict::Blocked => "Not tested, because of an earlier failure.",
            Verdict::Absent => "Not found in the submission.",
            Verdict::Pass | Verdict::Fail => "",
        };
        let lines: Vec<String> =
            [state.to_owned()].into_iter().chain(comment).chain([evidence::of_part(part)]).collect();
        let mut test = json!({
            "name": one_line(&part.title), "name_format": "text", "number": (index + 1).to_string(),
            "output": lines.join("\n").trim_matches('\n'), "output_format": "text",
            "visibility": if part.id == BUILD { "visible" } else { visibility },
            "tags": [part.id, part.verdict],
        });
        // A test with no score is shown as information, and not as a zero.
        if !part.is_open() {
            test["score"] = part.points.into();
            test["max_score"] = if part.bonus { 0.0 } else { part.max }.into();
            let has_failed = part.verdict != Verdict::Pass;
            test["status"] = if has_failed { "failed" } else { "passed" }.into();
        }
        test
    };
    let adjustments = result.adjustments.iter().map(|adjustment| {
        let output = one_line(&adjustment.reason);
        json!({"name": "Adjustment", "score": adjustment.points, "max_score": 0, "output": output, "output_format": "text", "visibility": visibility})
    });
    let state = match (needs_review, result.provisional) {
        (true, _) => UNDECIDED,
        (false, true) => "The score is provisional: it leaves out the parts that a person will mark.",
        (false, false) => "Every part has been marked.",
    };
    let repairs = result.origin.repairs.iter().map(|repair| one_line(repair));
    let settings = result.settings.iter().map(|settings| format!("A tictac.yaml to start from:\n{}", plain(settings)));
    let output = [state.to_owned()].into_iter().chain(repairs).chain(settings).collect::<Vec<_>>().join("\n");
    json!({
        "score": result.points,
        "output": output,
        "output_format": "text", "test_output_format": "text", "test_name_format": "text",
        "visibility": visibility, "stdout_visibility": "hidden",
        "extra_data": {"version": 1, "provisional": result.provisional, "needs_review": needs_review, "containment": containment},
        "tests": result.parts.iter().enumerate().map(test).chain(adjustments).collect::<Vec<_>>(),
    })
}

/// What stands until grading has finished. Gradescope has no way to leave a score empty.
pub fn failure() -> Value {
    json!({
        "score": 0,
        "output": format!("{UNDECIDED}\nThe autograder failed or ran out of time, which is not a mark against you."),
        "output_format": "text", "visibility": "visible", "stdout_visibility": "hidden",
        "extra_data": {"version": 1, "provisional": true, "needs_review": true},
        "tests": [],
    })
}
