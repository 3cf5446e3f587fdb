//! What the digest does and does not depend on.

use std::fs;
use std::path::Path;

use frazil_rtl::{DIGESTED, digest};

#[test]
fn the_digest_follows_the_code_of_every_folder_and_not_its_comments_or_layout() {
    let repository = Path::new(env!("CARGO_TARGET_TMPDIR")).join("digest");
    let digest_after = |folder: &str, text: &str| {
        let folder = repository.join(folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("a.sv"), text).unwrap();
        digest(&repository).ok()
    };
    let [.., original] = DIGESTED.map(|folder| digest_after(folder, "a = 1;\nb = 2;\n"));
    assert!(original.is_some());
    for folder in DIGESTED {
        assert_ne!(digest_after(folder, "a = 1;\nb = 3;\n"), original);
        let restyled = "// Why.\r\na  = 1;  // one\r\n\r\n  b = 2;";
        assert_eq!(digest_after(folder, restyled), original);
    }
}
