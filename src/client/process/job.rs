//! Ends every engine when this program ends, on Windows: children inherit a job that kills its
//! members once its last handle closes.

use std::process::Command;
use std::sync::LazyLock;

use win32job::{ExtendedLimitInfo, Job, JobError};

use super::family::Family;

pub const CAN_SUSPEND: bool = false;

static JOB: LazyLock<Result<Job, JobError>> = LazyLock::new(|| {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    job.assign_current_process()?;
    Ok(job)
});

pub struct Ticket;

impl Ticket {
    pub fn issue(command: &mut Command) -> Ticket {
        /// Keeps Ctrl-C from reaching the engine, where it would look like a crash.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
        if let Err(error) = &*JOB {
            log::warn!("engines may outlive this program: {error}");
        }
        Ticket
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Stop,
    Continue,
    Kill,
}

/// Windows has no signals for a group.
pub fn order_group(_leader: u32, _order: Order) {}

pub fn order_family(family: &Family, order: Order) {
    if order == Order::Kill {
        family.kill();
    }
}
