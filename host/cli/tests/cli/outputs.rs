//! Output that goes to links, to pipes, and to readers that have left.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::FRAZIL;

/// Runs Bash lines, which must all succeed, in a folder that holds a dump.
fn shell(lines: &str) -> Result<TempDir> {
    let folder = TempDir::new()?;
    fs::write(folder.path().join("a.csv"), "col,row\n1,2\n")?;
    let output = Command::new("bash")
        .args(["-euxo", "pipefail", "-c", lines])
        .env("frazil", FRAZIL)
        .env("XDG_DATA_HOME", folder.path())
        .current_dir(&folder)
        .output()?;
    let trace = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{trace}");
    Ok(folder)
}

fn is_picture(path: &Path) -> bool {
    fs::read(path).is_ok_and(|file| file.starts_with(b"\x89PNG") || file.starts_with(b"GIF"))
}

#[test]
fn a_drawing_goes_through_whatever_its_name_stands_for() -> Result<()> {
    shell(
        r#"draw() { "$frazil" svg a.csv "$@"; }
        draw > expected
        mkdir sub; ln -s ../new sub/link; ln -s sub/link dangling.svg
        draw -o dangling.svg; test -L dangling.svg; test -L sub/link; cmp new expected
        chmod 640 new; draw -o dangling.svg; test "$(stat -c %a new)" = 640
        mkfifo pipe; timeout 60 cat pipe > piped & draw -o pipe; wait $!
        test -p pipe; cmp piped expected
        draw -o >(cat > substituted); wait $!; cmp substituted expected
        echo first > log; draw -o /dev/fd/3 3>> log; cat <(echo first) expected | cmp - log
        ln -s loop.svg loop.svg; if draw -o loop.svg; then false; fi; test -L loop.svg"#,
    )
    .map(drop)
}

#[test]
fn a_run_s_files_go_through_links_and_pipes() -> Result<()> {
    let folder = shell(
        r#"ln -s shot a.png; mkfifo a.gif; timeout 60 cat a.gif > film & film=$!
        printf '%s\n' pause '@record a.gif' '@screenshot a.png' '@trace on' '@trace off' |
            "$frazil" run --headless --trace >(cat > wave)
        wait $! $film; test -L a.png; test -p a.gif; grep -q enddefinitions wave"#,
    )?;
    assert!(is_picture(&folder.path().join("shot")) && is_picture(&folder.path().join("film")));
    Ok(())
}

#[test]
fn the_work_goes_on_when_nobody_reads_the_output() -> Result<()> {
    let folder = shell(
        r#"exec 3> >(true); wait $!
        printf '%s\n' pause status 'scene fire' 'save a' '@screenshot a.png' > s.txt
        "$frazil" run --headless s.txt >&3 2>&3; test -s frazil/kept/*/a.sav
        printf 'status\rscene fire\rsave b\r' | "$frazil" run --raw >&3; test -s frazil/kept/*/b.sav
        printf '%s\n' status nonsense | "$frazil" run --headless >&3 2>&3 && exit 9 || test $? = 1
        "$frazil" svg a.csv >&3 2>&3
        "$frazil" run --no-browser --port 0 --timeout 0.5 >&3 <<< "" && exit 9 || test $? = 4
        "$frazil" image frazil/card.img --list >&3 2> complaints; test ! -s complaints"#,
    )?;
    assert!(is_picture(&folder.path().join("a.png")));
    Ok(())
}
