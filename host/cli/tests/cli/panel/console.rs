//! The page's console.

use anyhow::Result;
use frazil_testkit::Browser;

use super::{LAPTOP, reply};

const IS_AT_END: &str = "{ const { scrollHeight, scrollTop, clientHeight } =
    document.querySelector('#transcript'); scrollTop > 0 && scrollHeight - scrollTop - clientHeight < 2 }";

/// Whether the monitor keeps a turn of the wheel from the page.
const TAKES_WHEEL: &str = "!document.querySelector('#screen')
    .dispatchEvent(new WheelEvent('wheel', {cancelable: true}))";

pub fn check(page: &mut Browser) -> Result<()> {
    tab_completes(page)?;
    a_narrow_window_scrolls_and_the_console_follows(page)
}

fn tab_completes(page: &mut Browser) -> Result<()> {
    for start in ["GE", "gg-b"] {
        page.type_into("#command", start)?;
        page.press("Tab")?;
    }
    page.press("Enter")?;
    page.wait_for_text("#transcript", "gg-beta=1.4")?;

    page.type_into("#command", "dump ")?;
    page.press("Tab")?;
    page.wait_for_text("#candidates", "ice  field  mass")?;
    page.evaluate("document.querySelector('#command').value = ''")?;
    page.press("Tab")?;
    assert_eq!(page.evaluate("document.activeElement.id")?, "interrupt");
    Ok(())
}

fn a_narrow_window_scrolls_and_the_console_follows(page: &mut Browser) -> Result<()> {
    reply(page, "help")?;
    assert_eq!(page.evaluate(TAKES_WHEEL)?, true);
    page.resize(420, 650)?;
    page.wait_for(IS_AT_END)?;
    assert_eq!(page.evaluate(TAKES_WHEEL)?, false);
    page.resize(LAPTOP.0, LAPTOP.1)?;
    page.wait_for(IS_AT_END)
}
