; Zig lists every feature, and switches off those that the GPU lacks. Only a request to do without one is warned of.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+gfx11,-gfx12,-mai-insts %s -o %t.s 2>&1 | count 0
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=-dot7-insts %s -o %t.s 2>&1 | FileCheck %s
; CHECK: warning: '-dot7-insts' is ignored
define amdgpu_kernel void @k() {
  ret void
}
