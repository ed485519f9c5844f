//! Tests of the real binary. They are one program, which builds faster than many and keeps every core busy.

mod builds;
#[cfg(target_os = "linux")]
mod classroom;
mod common;
mod containment;
mod containment_java;
mod containment_walls;
mod course;
mod dialects;
mod docs;
mod engine;
mod functions;
mod golden;
mod gradescope;
mod hunt;
mod imports;
mod kit;
mod layers;
mod lms_export;
mod lms_intake;
mod lms_sheets;
mod lms_similarity;
mod opps_variants;
mod pages;
mod released;
mod resume;
mod samples;
mod search_variants;
mod shell;
mod stalls;
mod suites;
mod taped;
mod tapes;
mod team;
mod variations;
