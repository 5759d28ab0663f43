//! y = a * x + y, in work-groups of 64.
#![no_std]
#![feature(abi_gpu_kernel, stdarch_amdgpu)]

use core::arch::amdgpu::{workgroup_id_x, workitem_id_x};

/// # Safety
/// `x` and `y` each point to `count` numbers.
#[unsafe(no_mangle)]
pub unsafe extern "gpu-kernel" fn saxpy(count: u32, a: f32, x: *const f32, y: *mut f32) {
    let i = workgroup_id_x() * 64 + workitem_id_x();
    if i < count {
        unsafe { *y.add(i as usize) += a * *x.add(i as usize) };
    }
}
