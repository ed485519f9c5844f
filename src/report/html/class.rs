//! The class report.

use maud::{Markup, html};

use super::frame::{Assets, badge, called, meter, names, page, prose, sign};
use super::statistics::{self, BINS};
use crate::evidence::{MarkerProgress, PartResult, Results, SubmissionResult, Verdict};
use crate::text::{clip, counted, one_line};

const ASSETS: Assets = Assets { style: include_str!("class.css"), script: include_str!("class.js") };
const OPEN: [Verdict; 3] = [Verdict::Error, Verdict::Review, Verdict::Manual];
const COMMONEST: usize = 8;

struct ClassReport<'a> {
    class: &'a [SubmissionResult],
    /// The first submission's, for their names and points.
    parts: &'a [PartResult],
    address: &'a dyn Fn(&str) -> String,
}

/// `address` gives the page of a submission's id. `desk` is the marking desk's address, where there is one.
pub fn class_page(results: &Results, address: &dyn Fn(&str) -> String, desk: Option<&str>) -> String {
    let class = &results.submissions[..];
    let report = ClassReport { class, parts: class.first().map_or(&[], |first| &first.parts), address };
    let content = html! {
        div.heading { div {
            h1 { "Class report: " (one_line(&results.suite)) }
            p.quiet { "Containment: " (results.containment) " · seed " (results.seed) }
        } }
        @for notice in &results.notices { p.notice { (prose(notice)) } }
        (report.tiles())
        div.columns {
            div {
                section.card { h2 { "Scores" } (report.histogram()) }
                section.card #rates { h2 { "Pass rates" } (report.rates()) }
            }
            div {
                section.card #mistakes { h2 { "Commonest mistakes" } (report.mistakes()) }
                section.card #waiting { h2 { "Awaiting a person" } (report.waiting(desk)) }
                @if !results.markers.is_empty() { section.card #markers { h2 { "Markers" } (markers(&results.markers)) } }
            }
        }
        section.card #submissions { (report.table()) }
    };
    let links = html! { a href="#submissions" { "Submissions" } @if let Some(desk) = desk { a href=(desk) { "Marking desk" } } };
    page(&format!("Class report: {}", results.suite), ASSETS, links, content)
}

fn markers(rows: &[MarkerProgress]) -> Markup {
    html! {
        table.list {
            thead { tr { th { "Marker" } th { "Part" } th.number { "Marked" } th.number { "Left" } th.number { "Mean" } } }
            @for row in rows {
                tr {
                    td { (one_line(&row.marker)) } td { (one_line(&row.part)) } td.number { (row.marked) }
                    td.number { @if let Some(left) = row.left { (left) } } td.number { @if let Some(mean) = row.mean { (mean) } }
                }
            }
        }
    }
}

fn standing(part: &PartResult) -> String {
    if part.is_marked() { "marked".to_owned() } else { part.verdict.to_string() }
}

/// A line that opens: a name, a bar and a count.
fn row(name: Markup, count: usize, total: usize, inside: Markup) -> Markup {
    html! {
        details.row {
            summary { span { (name) } (meter(count as f64, total as f64)) span.number { (count) span.quiet { " / " (total) } } }
            div { (inside) }
        }
    }
}

impl ClassReport<'_> {
    fn link(&self, result: &SubmissionResult) -> Markup {
        html! { a href=((self.address)(&result.id)) { (one_line(&result.id)) } }
    }

    fn who(&self, results: &[&SubmissionResult]) -> Markup {
        html! { ul.chips { @for result in results { li { a href=((self.address)(&result.id)) { (called(result)) } } } } }
    }

    fn whose(&self, part: &PartResult, test: impl Fn(&PartResult) -> bool) -> Vec<&SubmissionResult> {
        let has = |result: &&SubmissionResult| result.parts.iter().any(|own| own.id == part.id && test(own));
        self.class.iter().filter(has).collect()
    }

    /// A person's mark is no verdict: 9 of 10 is not a failure.
    fn having(&self, part: &PartResult, verdict: Verdict) -> Vec<&SubmissionResult> {
        self.whose(part, |own| own.verdict == verdict && !own.is_marked())
    }

    fn rate(&self, part: &PartResult, cases: Markup) -> Markup {
        let own = || self.class.iter().flat_map(|result| &result.parts).filter(|own| own.id == part.id);
        let marks: Vec<f64> = own().filter(|own| own.is_marked()).map(|own| own.points).collect();
        let judged = own().filter(|own| !own.is_marked() && !own.is_open()).count();
        let name = html! {
            (one_line(&part.title))
            @if !marks.is_empty() {
                span.quiet { " · " (marks.len()) " marked, mean " (format!("{:.1}", marks.iter().sum::<f64>() / marks.len() as f64)) " / " (part.max) }
            }
        };
        if judged == 0 && !marks.is_empty() {
            html! { p.row { (name) } }
        } else {
            row(name, self.having(part, Verdict::Pass).len(), judged, cases)
        }
    }

    fn tiles(&self) -> Markup {
        let provisional = self.class.iter().filter(|result| result.provisional).count();
        let max = self.class.first().map_or(0.0, |first| first.max);
        html! {
            div.tiles {
                p.card { b { (self.class.len()) } "submissions" }
                @if let Some((median, mean)) = statistics::median_and_mean(self.class) {
                    p.card { b { (format!("{median:.1}")) } "median, of " (max) }
                    p.card { b { (format!("{mean:.1}")) } "mean, of " (max) }
                }
                p.card { b { (provisional) } "provisional" }
            }
        }
    }

    fn histogram(&self) -> Markup {
        let mut counts = [0_usize; BINS];
        self.class.iter().for_each(|result| counts[statistics::bin(result)] += 1);
        let tallest = counts.into_iter().max().unwrap_or(0).max(1);
        html! {
            div #histogram {
                @for (bin, count) in counts.into_iter().enumerate() {
                    @let range = if bin + 1 == BINS { "100% or more".to_owned() } else { format!("{}% to under {}%", bin * 10, bin * 10 + 10) };
                    button type="button" data-bin=(bin) data-range=(range) disabled[count == 0] aria-label={ (range) ": " (counted(count, "submission")) } {
                        b { @if count > 0 { (count) } }
                        i style={ "height:" (count * 120 / tallest) "px" } {}
                        span { (bin * 10) }
                    }
                }
            }
            p.quiet { "Percent of the maximum, with provisional scores as they stand. Choose a bar to list its submissions." }
        }
    }

    fn rates(&self) -> Markup {
        let cases = |part: &PartResult| {
            let rates = statistics::case_rates(
                self.class.iter().flat_map(|result| &result.parts).filter(|own| own.id == part.id),
            );
            let verdicts = [Verdict::Pass, Verdict::Fail, Verdict::Blocked, Verdict::Absent].into_iter().chain(OPEN);
            let counts = verdicts.map(|verdict| (verdict, self.having(part, verdict).len()));
            html! {
                p.tally { @for (verdict, count) in counts.filter(|&(_, count)| count > 0) { span { (badge(verdict)) " " (count) } } }
                @if !rates.is_empty() {
                    table.list {
                        thead { tr { th { "Case, hardest first" } th {} th.number { "Passed" } } }
                        @for rate in rates {
                            tr {
                                td { (one_line(rate.case)) @if rate.hidden { " " span.badge { "hidden" } } }
                                td { (meter(rate.passed as f64, rate.ran as f64)) }
                                td.number { (rate.passed) " / " (rate.ran) }
                            }
                        }
                    }
                }
            }
        };
        html! {
            @for part in self.parts { (self.rate(part, cases(part))) }
            p.quiet { "Full points, among the submissions whose part the tool decided. Open a part for its cases." }
        }
    }

    fn mistakes(&self) -> Markup {
        let draw = |mistake: statistics::ClassMistake| {
            let inside = html! {
                p.message { span.quiet { "For example: " } (prose(&clip(&mistake.example.message, 400))) }
                (self.who(&mistake.makers))
            };
            row(
                html! { code { (one_line(&mistake.example.code.to_string())) } },
                mistake.makers.len(),
                self.class.len(),
                inside,
            )
        };
        let rows: Vec<Markup> = statistics::mistakes(self.class).into_iter().map(draw).collect();
        let (commonest, rarer) = rows.split_at(rows.len().min(COMMONEST));
        html! {
            @if rows.is_empty() { p.quiet { "No mistakes were found." } }
            @for row in commonest { (row) }
            @if !rarer.is_empty() { details.more { summary { (rarer.len()) " more" } @for row in rarer { (row) } } }
        }
    }

    fn waiting(&self, desk: Option<&str>) -> Markup {
        let awaiting = |part, verdict| {
            let mut results = self.whose(part, |own| own.verdict == verdict && own.holds_up_the_score());
            results.retain(|result| !result.origin.superseded);
            (verdict, part, results)
        };
        let groups = OPEN.into_iter().flat_map(|verdict| self.parts.iter().map(move |part| awaiting(part, verdict)));
        let groups: Vec<_> = groups.filter(|(_, _, results)| !results.is_empty()).collect();
        let flagged: Vec<_> = self.class.iter().filter(|result| !result.origin.flags.is_empty()).collect();
        let flags = html! { @for result in &flagged { @for flag in &result.origin.flags { p { (self.link(result)) ": " (prose(flag)) } } } };
        html! {
            @for (verdict, part, results) in &groups {
                (row(html! { (badge(*verdict)) " " (one_line(&part.id)) }, results.len(), self.class.len(), self.who(results)))
            }
            @if !flagged.is_empty() { (row(html! { span.badge.review { "⚑ flagged" } }, flagged.len(), self.class.len(), flags)) }
            p.quiet {
                @match desk {
                    _ if groups.is_empty() => "No part awaits a mark.",
                    Some(desk) => a href=(desk) { "Open the marking desk" },
                    None => { "To mark these, run " code { "tictac serve" } " on this folder." },
                }
            }
        }
    }

    fn table(&self) -> Markup {
        html! {
            div.heading {
                h2 { "Submissions " span.quiet #shown role="status" {} }
                div.filters {
                    button #unfilter type="button" hidden {}
                    input #search type="search" placeholder="Name, verdict or mistake" aria-label="Search the submissions";
                }
            }
            div.scroll tabindex="0" {
                table.list #class {
                    thead { tr {
                        th { button type="button" { "Submission" } }
                        th.number { button type="button" { "Points" } }
                        @for part in self.parts { th.number title=(one_line(&part.title)) { button type="button" { (one_line(&part.id)) } } }
                    } }
                    tbody { @for result in self.class { (self.table_row(result)) } }
                }
            }
            p { button #more type="button" hidden {} }
            p.tally.quiet {
                @for verdict in [Verdict::Pass, Verdict::Fail, Verdict::Blocked, Verdict::Absent].into_iter().chain(OPEN) { (badge(verdict)) }
                span { "* provisional" }
            }
        }
    }

    fn table_row(&self, result: &SubmissionResult) -> Markup {
        let codes = result.parts.iter().flat_map(|part| &part.findings).map(|finding| finding.code.to_string());
        let verdicts = result.parts.iter().map(|part| format!("{}:{}", part.id, standing(part)));
        let words: std::collections::BTreeSet<String> = codes.chain(verdicts).collect();
        html! {
            tr data-bin=(statistics::bin(result)) data-words=(Vec::from_iter(words).join(" ")) {
                td { (self.link(result)) @if !result.origin.flags.is_empty() { " ⚑" } " " span.quiet { (names(result)) } }
                td.number data-value=(result.points) { b { (result.points) } @if result.provisional { "*" } }
                @for part in &result.parts {
                    @let verdict = standing(part);
                    td class={ "number " (verdict) } title=(verdict) data-value=(part.points) {
                        @if part.points != 0.0 || part.max > 0.0 && part.verdict == Verdict::Fail { (part.points) " " }
                        (sign(if part.is_marked() { Verdict::Manual } else { part.verdict }))
                    }
                }
            }
        }
    }
}
