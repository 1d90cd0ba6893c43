//! Bugs that lie behind keywords, magic numbers or several checks of a format. They need overflow
//! checks and debug assertions.

pub mod meter;
pub mod planted;
pub mod real;

/// Calls the macro `$then` with the name and the input of each real bug.
#[macro_export]
macro_rules! with_real_bugs {
    ($then:ident) => {
        $then! {
            chrono_month: &str,
            cmark_tables: &str,
            cmark_tasks: &str,
            hound_format: &[u8],
            imagesize_blob: &[u8],
            inflate_zlib: &[u8],
            jpeg_no_frame: &[u8],
            json_number: &str,
            minicbor_length: &[u8],
            mp3_tag: &[u8],
            regex_flags: &str,
            semver_wildcard: &str,
            toml_table: &str,
            toml_time: &str,
            yaml_escaped_break: &str,
        }
    };
}
