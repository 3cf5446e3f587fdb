//! Who may work the board: whoever has the user's key, and is not another user of the machine.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use data_encoding::HEXLOWER;
use tempfile::NamedTempFile;

const KEY_FILE: &str = "panel.key";
const KEY_BYTES: usize = 16;
/// The permission bits of the group and of others.
const SHARED: u32 = 0o077;

/// The secret in the panel's address.
pub struct Key(String);

impl Key {
    /// The one in `folder`, made on first use, so that an open page can find a later run. Without
    /// a folder to keep it in, it lasts for this run.
    pub fn obtain(folder: Option<&Path>) -> io::Result<Self> {
        let mut bytes = [0; KEY_BYTES];
        File::open("/dev/urandom")?.read_exact(&mut bytes)?;
        let fresh = HEXLOWER.encode(&bytes);
        let kept = folder.and_then(|folder| keep_unless_present(folder, &fresh).ok());
        Ok(Self(kept.unwrap_or(fresh)))
    }

    /// What follows the `?` in the address.
    pub fn query(&self) -> String {
        format!("key={}", self.0)
    }

    /// Looks at every byte, so that the time it takes tells nothing.
    pub fn is_in(&self, query: &str) -> bool {
        let own = self.query();
        query.split('&').any(|given| {
            let pairs = given.bytes().zip(own.bytes());
            given.len() == own.len() && pairs.fold(0, |differs, (a, b)| differs | (a ^ b)) == 0
        })
    }
}

fn keep_unless_present(folder: &Path, fresh: &str) -> io::Result<String> {
    let path = folder.join(KEY_FILE);
    let is_private = fs::metadata(&path).is_ok_and(|file| file.permissions().mode() & SHARED == 0);
    if let Ok(kept) = fs::read_to_string(&path)
        && is_private
        && HEXLOWER
            .decode(kept.as_bytes())
            .is_ok_and(|bytes| bytes.len() == KEY_BYTES)
    {
        return Ok(kept);
    }
    fs::create_dir_all(folder)?;
    // Only its owner can read a temporary file.
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(fresh.as_bytes())?;
    file.persist(path)?;
    Ok(fresh.to_owned())
}

/// Whether the system knows the far end of a connection as another user's. A key alone would not
/// do, since a browser's command line shows the address to everyone.
pub fn is_another_user_s(client: SocketAddr, server: SocketAddr) -> bool {
    let Ok(own) = fs::metadata("/proc/self").map(|process| process.uid()) else {
        return false;
    };
    let tables = ["/proc/net/tcp", "/proc/net/tcp6"].map(fs::read_to_string);
    let table = String::from_iter(tables.into_iter().flatten());
    lists_another_user(&table, (client.port(), server.port()), own)
}

/// Reads proc_net(5)'s tables. Root passes, since containers' ports are forwarded as root.
fn lists_another_user(table: &str, ports: (u16, u16), own: u32) -> bool {
    const ESTABLISHED: &str = "01";
    let port = |address: &str| u16::from_str_radix(address.rsplit_once(':')?.1, 16).ok();
    table
        .lines()
        .any(|row| match row.split_whitespace().collect::<Vec<_>>()[..] {
            [_, local, remote, ESTABLISHED, _, _, _, user, ..] => {
                port(local).zip(port(remote)) == Some(ports)
                    && user != "0"
                    && user.parse() != Ok(own)
            }
            _ => false,
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_lasts_for_as_long_as_it_is_private() {
        let folder = tempfile::TempDir::new().unwrap();
        let obtain = || Key::obtain(Some(folder.path())).unwrap();
        let first = obtain().query();
        assert!(obtain().is_in(&format!("a=b&{first}")));
        assert!(!obtain().is_in(&first[..first.len() - 1]));

        let shared = fs::Permissions::from_mode(0o644);
        fs::set_permissions(folder.path().join(KEY_FILE), shared).unwrap();
        assert!(!obtain().is_in(&first));
    }

    #[test]
    fn a_connection_belongs_to_the_user_at_its_far_end() {
        let table = "\
            sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid\n\
            0: 0100007F:1DD8 0100007F:C350 01 00000000:00000000 00:00000000 00000000  1000 0 7\n\
            1: 0100007F:C350 0100007F:1DD8 01 00000000:00000000 00:00000000 00000000  1001 0 8\n";
        assert!(lists_another_user(table, (50_000, 7640), 1000));
        assert!(!lists_another_user(table, (50_000, 7640), 1001));
        assert!(!lists_another_user(table, (50_001, 7640), 1000));
    }
}
