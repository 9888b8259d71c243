//! Output that never harms what was there before.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use crate::{Error, ErrorKind};

/// A file that replaces its target at [`commit`](Self::commit), and leaves no trace if dropped.
///
/// An existing file keeps its permissions, a new one follows the umask, and a symbolic link is
/// followed. A device or pipe is written directly. Writes are buffered.
pub struct AtomicFile {
    name: PathBuf,
    file: BufWriter<File>,
    /// The temporary file and the path that it will take.
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts a file for `path`. Fails at once if that could not be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::start(path).map_err(|error| Error::new(path.display(), error))
    }

    fn start(path: &Path) -> io::Result<Self> {
        // Opening it first refuses a read-only file, which a rename would replace.
        let permissions = match File::options().write(true).open(path) {
            Ok(file) if file.metadata()?.is_file() => Some(file.metadata()?.permissions()),
            Ok(file) => {
                return Ok(Self { name: path.into(), file: BufWriter::new(file), rename: None });
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = behind_links(path)?;
        let mut options = File::options();
        options.write(true).create_new(true);
        let (file, temporary) = tempfile::Builder::new()
            .make_in(target.parent().unwrap_or(&target), |name| options.open(name))?
            .into_parts();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Self {
            name: path.into(),
            file: BufWriter::new(file),
            rename: Some((temporary, target)),
        })
    }

    /// Puts all that was written on the disk, and then in the target's place.
    pub fn commit(mut self) -> Result<(), Error> {
        let result = self.file.flush().and_then(|()| match self.rename {
            Some((temporary, target)) => {
                self.file.get_ref().sync_all()?;
                Ok(temporary.persist(target)?)
            }
            None => Ok(()),
        });
        result.map_err(|error| Error::new(self.name.display(), error))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Unlike `canonicalize`, follows a link to a file that is yet to be made.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    Ok(path)
}

/// Writes `bytes` to `path` through an [`AtomicFile`].
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    let mut file = AtomicFile::create(&path)?;
    file.write_all(bytes.as_ref()).map_err(|error| Error::new(path.as_ref().display(), error))?;
    file.commit()
}

/// Refuses an `output` that is one of `inputs` under any name or link. An input `-` stands for the
/// file that standard input comes from.
pub fn check_output(
    output: impl AsRef<Path>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Error> {
    // Opening a named pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(written) = handle(output.as_ref()) else { return Ok(()) };
    for input in inputs {
        let input = input.as_ref();
        let read = if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) };
        if read.as_ref() == Some(&written) {
            let kind = ErrorKind::OutputIsInput(input.display().to_string());
            return Err(Error::new(output.as_ref().display(), kind));
        }
    }
    Ok(())
}
