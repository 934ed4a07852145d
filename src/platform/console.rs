//! What Windows needs of a program that is both a game and a set of commands.
//!
//! The packaged `airtime.exe` is marked as having windows, so a double click opens no console.

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, CTRL_CLOSE_EVENT, GetConsoleProcessList, GetStdHandle,
    STD_ERROR_HANDLE, SetConsoleCtrlHandler,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_OK, MessageBoxW};
use windows_sys::core::{BOOL, w};

use super::interrupt;

/// Prints in the terminal that started the program, if one did.
pub fn attach_to_terminal() {
    // SAFETY: it takes no pointer, and fails harmlessly with no terminal or with one already.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Shows an error in a window and waits for it to be closed, unless it can be read elsewhere.
pub fn show_unseen_error(text: &str) {
    if is_stderr_seen() {
        return;
    }
    let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
    // SAFETY: both strings end in a zero, and outlive the call.
    unsafe {
        MessageBoxW(std::ptr::null_mut(), text.as_ptr(), w!("Airtime"), MB_OK | MB_ICONERROR)
    };
}

fn is_stderr_seen() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many as it is said to.
    let sharing = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    match sharing {
        // SAFETY: it takes no pointer.
        0 => !unsafe { GetStdHandle(STD_ERROR_HANDLE) }.is_null(),
        // A console of its own closes with it.
        1 => false,
        _ => true,
    }
}

/// Windows ends a process as soon as its handler returns from the closing of its console, or after
/// five seconds. This one is asked before ctrlc's, and leaves the game those seconds.
pub fn hold_off_closing() {
    extern "system" fn handler(event: u32) -> BOOL {
        if event != CTRL_CLOSE_EVENT {
            return false.into();
        }
        interrupt::request();
        loop {
            std::thread::park();
        }
    }
    // SAFETY: the handler is a plain function, which lasts as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(handler), true.into()) };
}
