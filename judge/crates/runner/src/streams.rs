//! Makes the descriptors that become a program's standard streams.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::fs::OFlags;

use super::{Input, Output};

/// What a pipe holds before it is widened.
pub const PIPE_SIZE: u64 = 64 << 10;

/// Copies a file into a pipe that is never closed.
pub struct Feed {
    file: BufReader<File>,
    pub pipe: PipeWriter,
    pub is_done: bool,
}

impl Feed {
    pub fn pump(&mut self) -> io::Result<()> {
        match self.pipe.write(self.file.fill_buf()?) {
            Ok(length @ 1..) => self.file.consume(length),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            _ => self.is_done = true,
        }
        Ok(())
    }
}

pub fn open_input(input: Input) -> io::Result<(OwnedFd, Option<Feed>)> {
    Ok(match input {
        Input::Empty => (File::open("/dev/null")?.into(), None),
        Input::File(file) => (file.into(), None),
        Input::Inherited => (io::stdin().as_fd().try_clone_to_owned()?, None),
        Input::Unending(file) => {
            let (reader, pipe) = io::pipe()?;
            rustix::fs::fcntl_setfl(&pipe, OFlags::NONBLOCK)?;
            let file = BufReader::with_capacity(PIPE_SIZE as usize, file);
            (reader.into(), Some(Feed { file, pipe, is_done: false }))
        }
    })
}

/// The judge's ends of standard output and standard error, and the program's.
pub fn open_outputs(
    output: Output,
) -> io::Result<(Option<PipeReader>, Option<PipeReader>, [OwnedFd; 2])> {
    let pipe = || -> io::Result<(Option<PipeReader>, OwnedFd)> {
        let (reader, writer) = io::pipe()?;
        rustix::fs::fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok((Some(reader), writer.into()))
    };
    let own = |stream: BorrowedFd<'_>| stream.try_clone_to_owned().map(|stream| (None, stream));
    let (stdout, stderr) = match output {
        Output::Piped => (pipe()?, pipe()?),
        Output::Into(stream) => ((None, stream), pipe()?),
        Output::Inherited => (own(io::stdout().as_fd())?, own(io::stderr().as_fd())?),
        Output::Logged => {
            let log = pipe()?;
            (own(log.1.as_fd())?, log)
        }
    };
    Ok((stdout.0, stderr.0, [stdout.1, stderr.1]))
}
