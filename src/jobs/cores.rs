//! Which cores are fast. A phone's small cores take several times as long over a job, and the caller waits for the last.
#![allow(unsafe_code)]

use std::num::NonZero;
use std::thread::available_parallelism;

pub(super) use system::FastCores;

fn all_cores() -> usize {
    available_parallelism().map_or(1, NonZero::get)
}

#[cfg(any(target_os = "linux", target_os = "android"))]
mod system {
    use std::path::Path;
    use std::{fs, mem};

    /// Their numbers. Empty if the cores are alike, or the system does not say.
    pub struct FastCores(Vec<usize>);

    impl FastCores {
        /// Among the cores that this thread may use.
        pub fn find() -> Self {
            Self::among(&allowed_cores(), Path::new("/sys/devices/system/cpu"))
        }

        /// Leaves out the slowest kind of core, unless it is within a tenth of the fastest. Older kernels give only
        /// clock rates, which understate the gap, and a core that is switched off gives nothing.
        fn among(cores: &[usize], folder: &Path) -> Self {
            let speeds_in = |file: &str| -> Vec<(usize, u64)> {
                let speed =
                    |core| fs::read_to_string(folder.join(format!("cpu{core}/{file}"))).ok()?.trim().parse().ok();
                cores.iter().filter_map(|&core| Some((core, speed(core)?))).collect()
            };
            let fast = ["cpu_capacity", "cpufreq/cpuinfo_max_freq"].into_iter().find_map(|file| {
                let speeds = speeds_in(file);
                let slowest = speeds.iter().map(|&(_, speed)| speed).min()?;
                let fastest = speeds.iter().map(|&(_, speed)| speed).max()?;
                let faster = speeds.iter().filter(|&&(_, speed)| speed > slowest).map(|&(core, _)| core);
                (slowest < fastest - fastest / 10).then(|| faster.collect())
            });
            Self(fast.unwrap_or_default())
        }

        pub fn count(&self) -> usize {
            if self.0.is_empty() { super::all_cores() } else { self.0.len().min(super::all_cores()) }
        }

        /// If the system refuses, the thread goes on running anywhere.
        pub fn confine_this_thread(&self) {
            if self.0.is_empty() {
                return;
            }
            // SAFETY: a set is plain bits, the numbers came from one, and the call reads only the size given.
            unsafe {
                let mut set: libc::cpu_set_t = mem::zeroed();
                self.0.iter().for_each(|&core| libc::CPU_SET(core, &mut set));
                libc::sched_setaffinity(0, size_of_val(&set), &set);
            }
        }
    }

    fn allowed_cores() -> Vec<usize> {
        // SAFETY: a set is plain bits, and the call writes only the size given. If it fails, the set stays empty.
        unsafe {
            let mut set: libc::cpu_set_t = mem::zeroed();
            libc::sched_getaffinity(0, size_of_val(&set), &mut set);
            (0..8 * size_of_val(&set)).filter(|&core| libc::CPU_ISSET(core, &set)).collect()
        }
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn fast_among(allowed: &[usize], file: &str, speeds: &[u64]) -> Vec<usize> {
            let folder = tempfile::tempdir().unwrap();
            for (core, speed) in speeds.iter().enumerate() {
                let path = folder.path().join(format!("cpu{core}/{file}"));
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, format!("{speed}\n")).unwrap();
            }
            FastCores::among(allowed, folder.path()).0
        }

        #[test]
        fn only_the_slowest_kind_is_left_out() {
            let all = [0, 1, 2, 3, 4, 5];
            assert_eq!(fast_among(&all, "cpu_capacity", &[325, 325, 325, 828, 828, 1024]), [3, 4, 5]);
            assert_eq!(fast_among(&all, "cpufreq/cpuinfo_max_freq", &[2_200_000, 2_200_000, 1_800_000]), [0, 1]);
            assert_eq!(fast_among(&[0, 2], "cpu_capacity", &[325, 1024, 1024]), [2]);
        }

        #[test]
        fn cores_that_are_alike_or_unknown_are_all_used() {
            assert_eq!(fast_among(&[0, 1], "cpufreq/cpuinfo_max_freq", &[4_800_000, 5_000_000]), [0; 0]);
            assert_eq!(fast_among(&[0, 1], "cpu_capacity", &[325, 325, 1024]), [0; 0]);
            assert_eq!(fast_among(&[0, 1], "cpu_capacity", &[]), [0; 0]);
            assert_eq!(FastCores(Vec::new()).count(), super::super::all_cores());
        }

        #[test]
        fn a_confined_thread_runs_only_on_the_fast_cores() {
            let last = vec![*allowed_cores().last().unwrap()];
            let fast = FastCores(last.clone());
            let confined = std::thread::spawn(move || {
                fast.confine_this_thread();
                allowed_cores()
            });
            assert_eq!(confined.join().unwrap(), last);
        }
    }
}

/// Here the system itself puts a thread on a fast core, going by its priority, so only their number matters.
#[cfg(not(any(target_os = "linux", target_os = "android")))]
mod system {
    pub struct FastCores;

    impl FastCores {
        pub fn find() -> Self {
            Self
        }

        #[cfg(target_vendor = "apple")]
        pub fn count(&self) -> usize {
            let (mut count, mut size) = (0_u32, size_of::<u32>());
            let name = c"hw.perflevel0.logicalcpu".as_ptr();
            // SAFETY: the call writes at most `size` bytes to `count`.
            unsafe { libc::sysctlbyname(name, (&raw mut count).cast(), &mut size, std::ptr::null_mut(), 0) };
            // That name came with iOS 15 and macOS 12. The iPhones before them have two fast cores.
            let unknown = if cfg!(target_os = "ios") { 2 } else { usize::MAX };
            super::all_cores().min(if count == 0 { unknown } else { count as usize })
        }

        #[cfg(not(target_vendor = "apple"))]
        pub fn count(&self) -> usize {
            super::all_cores()
        }

        pub fn confine_this_thread(&self) {}
    }
}
