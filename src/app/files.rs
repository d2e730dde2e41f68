//! Writing the user's files.

use std::io::{self, Write};
use std::path::Path;

/// Replaces the file in one step, so that a kill or a full disk leaves what was there.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Through a link, the file that it points to is the one to replace.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut file = tempfile::Builder::new()
        .prefix(".nextpiece-")
        // Made as any new file is; the usual temporary file would be private to its owner.
        .make_in(folder.unwrap_or(Path::new(".")), |path| std::fs::File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// A picture as PNG, from rows of 8-bit red, green, blue and alpha.
pub fn png([width, height]: [usize; 2], rgba: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(rgba)?;
    Ok(bytes)
}
