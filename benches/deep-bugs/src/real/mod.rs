//! Bugs in old versions of published crates. Each `check` panics on its bug.

pub mod chrono_month;
pub mod cmark_tables;
pub mod cmark_tasks;
pub mod hound_format;
pub mod imagesize_blob;
pub mod inflate_zlib;
pub mod jpeg_no_frame;
pub mod json_number;
pub mod minicbor_length;
pub mod mp3_tag;
pub mod regex_flags;
pub mod semver_wildcard;
pub mod toml_table;
pub mod toml_time;
pub mod yaml_escaped_break;
