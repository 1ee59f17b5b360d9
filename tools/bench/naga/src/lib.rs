//! naga's whole translation, behind a C function, for the benchmark to time beside ours.
use std::panic;
use std::sync::Once;

use naga::back::wgsl::{write_string, WriterFlags};
use naga::front::spv::{parse_u8_slice, Options};
use naga::valid::{Capabilities, ValidationFlags, Validator};

fn translate(bytes: &[u8]) -> Option<String> {
    // Like spv2wgsl, leave clip space alone.
    let options = Options { adjust_coordinate_space: false, ..Options::default() };
    let module = parse_u8_slice(bytes, &options).ok()?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).ok()?;
    write_string(&module, &info, WriterFlags::empty()).ok()
}

/// Returns whether naga translates the module. Counts the output's non-blank bytes into
/// `non_blank` unless that is null.
///
/// # Safety
/// `bytes` must point to `size` bytes.
#[no_mangle]
pub unsafe extern "C" fn NagaTranslate(
    bytes: *const u8,
    size: usize,
    non_blank: Option<&mut usize>,
) -> bool {
    // naga panics on some modules. That counts as a refusal, and is not worth a message.
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));

    let bytes = std::slice::from_raw_parts(bytes, size);
    let Ok(Some(wgsl)) = panic::catch_unwind(|| translate(bytes)) else {
        return false;
    };
    if let Some(count) = non_blank {
        *count = wgsl.bytes().filter(|byte| !byte.is_ascii_whitespace()).count();
    }
    true
}
