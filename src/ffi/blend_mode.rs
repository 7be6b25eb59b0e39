use super::pointers::{output, report};
use super::status::{Status, guard};
use crate::{Blend, BlendMode, Error};

/// For a renderer that has named blend modes and no factors: the one whose colours differ least from `blend`'s.
/// `modes` is the `qs_blend_mode` values that it has, joined with |, or 0 for the first four. Unless `exact` is null,
/// it says whether they do not differ at all. It needs the Cargo feature `extras`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_blend_nearest_mode(
    blend: Blend,
    modes: u32,
    nearest: *mut BlendMode,
    exact: *mut bool,
) -> Status {
    guard(|| unsafe {
        let has = |mode: &BlendMode| if modes == 0 { BlendMode::usual().contains(mode) } else { modes & *mode as u32 != 0 };
        let found = blend.nearest_mode(BlendMode::all().into_iter().filter(has));
        let found = found.filter(|_| modes >> BlendMode::all().len() == 0);
        let found = found.ok_or(Error::Invalid { field: "modes", reason: "has a bit that is no qs_blend_mode" })?;
        output(nearest, "nearest")?.write(found.mode);
        report(exact, found.exact);
        Ok(())
    })
}
