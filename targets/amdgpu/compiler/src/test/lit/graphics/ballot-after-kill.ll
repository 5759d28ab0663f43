; A lane that was killed after a comparison is not in that comparison's ballot.
; RUN: llc -mcpu=gfx900 -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: wavesmith shade %t.o --lanes 0xf --vgprs 1.0,2.0,4.0,8.0 | FileCheck %s
; CHECK: export mrt0.x lane 1 = 0x{{0*}}6 (
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @main(float %x) {
  %large = fcmp ogt float %x, 1.5
  %chosen = select i1 %large, float %x, float 0.0
  %stays = fcmp olt float %chosen, 5.0
  call void @llvm.amdgcn.kill(i1 %stays)
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 %large)
  %low = trunc i64 %lanes to i32
  %bits = bitcast i32 %low to float
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %bits, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
