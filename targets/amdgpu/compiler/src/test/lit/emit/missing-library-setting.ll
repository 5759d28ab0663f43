; No runtime defines the settings of ROCm's libraries, so a code object that lacks one could not be loaded.
; RUN: not wavesmith compile %s --target gfx1100 -o %t.hsaco 2>&1 | FileCheck %s
; CHECK: missing-library-setting.ll:[[@LINE+3]]:{{.*}} error: 'k' uses '__oclc_ABI_version', a setting of ROCm's libraries

@__oclc_ABI_version = external addrspace(4) constant i32
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %version = load i32, ptr addrspace(4) @__oclc_ABI_version
  store i32 %version, ptr addrspace(1) %out
  ret void
}
