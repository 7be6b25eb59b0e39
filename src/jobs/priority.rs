//! A thread's priority class. The caller waits for its workers, so one that ranks below it would hold up the frame.
#![allow(unsafe_code)]

pub(super) use system::{of_this_thread, set_for_this_thread};

/// The class is the thread's niceness, which is what Android's thread priorities set.
#[cfg(any(target_os = "linux", target_os = "android"))]
mod system {
    pub fn of_this_thread() -> i32 {
        // SAFETY: takes no pointers. On Linux, process 0 is the calling thread alone.
        unsafe { libc::getpriority(libc::PRIO_PROCESS, 0) }
    }

    pub fn set_for_this_thread(niceness: i32) {
        // Only Android lets an ordinary process take a priority back once it has given it up.
        if cfg!(target_os = "android") || niceness < of_this_thread() {
            // SAFETY: as above.
            unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, niceness) };
        }
    }
}

/// The class is the thread's quality of service. Plain numbers stand for `libc`'s enum, which lacks the private ones.
#[cfg(target_vendor = "apple")]
mod system {
    unsafe extern "C" {
        safe fn qos_class_self() -> i32;
        safe fn pthread_set_qos_class_self_np(class: i32, relative_priority: i32) -> i32;
    }

    pub fn of_this_thread() -> i32 {
        qos_class_self()
    }

    pub fn set_for_this_thread(class: i32) {
        pthread_set_qos_class_self_np(class, 0);
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::raw::HANDLE;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetCurrentThread() -> HANDLE;
        fn GetThreadPriority(thread: HANDLE) -> i32;
        fn SetThreadPriority(thread: HANDLE, priority: i32) -> i32;
    }

    pub fn of_this_thread() -> i32 {
        // SAFETY: the handle is always valid.
        unsafe { GetThreadPriority(GetCurrentThread()) }
    }

    pub fn set_for_this_thread(priority: i32) {
        // SAFETY: as above.
        unsafe { SetThreadPriority(GetCurrentThread(), priority) };
    }
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_vendor = "apple", windows)))]
mod system {
    pub fn of_this_thread() -> i32 {
        0
    }

    pub fn set_for_this_thread(_: i32) {}
}
