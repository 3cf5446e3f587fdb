//! Hands GDB the running program's ELF file, so that `target remote` alone brings its symbols.
//!
//! The file comes from memory. Nothing on the host's disk can be reached this way.

use gdbstub::common::Pid;
use gdbstub::target::TargetResult;
use gdbstub::target::ext::exec_file::ExecFile;
use gdbstub::target::ext::host_io::{
    HostIo, HostIoClose, HostIoCloseOps, HostIoErrno, HostIoError, HostIoFstat, HostIoFstatOps,
    HostIoOpen, HostIoOpenFlags, HostIoOpenMode, HostIoOpenOps, HostIoPread, HostIoPreadOps,
    HostIoResult, HostIoStat,
};

use super::debuggee::Debuggee;

const NAME: &[u8] = b"/program.elf";
const DESCRIPTOR: u32 = 1;

fn copy_part(source: &[u8], offset: u64, length: usize, buffer: &mut [u8]) -> usize {
    let rest = source.get(offset as usize..).unwrap_or_default();
    let count = rest.len().min(length).min(buffer.len());
    buffer[..count].copy_from_slice(&rest[..count]);
    count
}

impl ExecFile for Debuggee {
    fn get_exec_file(
        &self,
        _: Option<Pid>,
        offset: u64,
        length: usize,
        buffer: &mut [u8],
    ) -> TargetResult<usize, Self> {
        Ok(copy_part(NAME, offset, length, buffer))
    }
}

impl HostIo for Debuggee {
    fn support_open(&mut self) -> Option<HostIoOpenOps<'_, Self>> {
        Some(self)
    }

    fn support_pread(&mut self) -> Option<HostIoPreadOps<'_, Self>> {
        Some(self)
    }

    fn support_fstat(&mut self) -> Option<HostIoFstatOps<'_, Self>> {
        Some(self)
    }

    fn support_close(&mut self) -> Option<HostIoCloseOps<'_, Self>> {
        Some(self)
    }
}

impl HostIoOpen for Debuggee {
    fn open(
        &mut self,
        name: &[u8],
        _: HostIoOpenFlags,
        _: HostIoOpenMode,
    ) -> HostIoResult<u32, Self> {
        match name {
            NAME => Ok(DESCRIPTOR),
            _ => Err(HostIoError::Errno(HostIoErrno::ENOENT)),
        }
    }
}

impl HostIoPread for Debuggee {
    fn pread(
        &mut self,
        _: u32,
        length: usize,
        offset: u64,
        buffer: &mut [u8],
    ) -> HostIoResult<usize, Self> {
        Ok(copy_part(
            self.elf.as_deref().unwrap_or_default(),
            offset,
            length,
            buffer,
        ))
    }
}

impl HostIoFstat for Debuggee {
    fn fstat(&mut self, _: u32) -> HostIoResult<HostIoStat, Self> {
        Ok(HostIoStat {
            st_mode: HostIoOpenMode::S_IFREG | HostIoOpenMode::S_IRUSR,
            st_size: self.elf.as_deref().unwrap_or_default().len() as u64,
            st_nlink: 1,
            st_dev: 0,
            st_ino: 0,
            st_uid: 0,
            st_gid: 0,
            st_rdev: 0,
            st_blksize: 0,
            st_blocks: 0,
            st_atime: 0,
            st_mtime: 0,
            st_ctime: 0,
        })
    }
}

impl HostIoClose for Debuggee {
    fn close(&mut self, _: u32) -> HostIoResult<(), Self> {
        Ok(())
    }
}
