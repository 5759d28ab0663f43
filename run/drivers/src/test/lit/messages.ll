; The driver's devices and its build log reach the user.
; REQUIRES: opencl
; RUN: wavesmith-process devices | FileCheck %s --check-prefix=DEVICES
; RUN: llc -mtriple=spirv64 %s -filetype=obj -o %t.spv
; RUN: not wavesmith run %t.spv --global 1 2>&1 | FileCheck %s --check-prefix=LOG
; RUN: llc -mtriple=spirv32 %s -filetype=obj -o %t.32.spv
; RUN: not wavesmith run %t.32.spv --global 1 2>&1 | FileCheck %s --check-prefix=WIDTH

; DEVICES: OpenCL: {{.*}}SPIR-V
; LOG: could not build the module
; LOG: defined_elsewhere
; WIDTH: the module has 32-bit addresses, but {{.*}} needs one compiled for spirv64
define spir_kernel void @unlinked() {
  call spir_func void @defined_elsewhere()
  ret void
}

declare spir_func void @defined_elsewhere()
