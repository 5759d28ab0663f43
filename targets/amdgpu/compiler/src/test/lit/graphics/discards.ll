; A lane that is killed under a divergent branch stays dead where the lanes rejoin. A demoted one still serves its quad.
; RUN: llc -mcpu=gfx900 -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: wavesmith shade %t.o --lanes 0xf --vgprs 1.0,2.0,4.0,8.0 | FileCheck %s
; RUN: llc -mcpu=gfx1100 -O0 -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: wavesmith shade %t.o --lanes 0xf --vgprs 1.0,2.0,4.0,8.0 | FileCheck %s
; CHECK-NOT:  lane
; CHECK:      export mrt0.x lane 0 = {{.*}} (4.0)
; CHECK-NEXT: export mrt0.x lane 2 = {{.*}} (4.0)
; CHECK-NOT:  lane
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @main(float %x) {
entry:
  %large = fcmp ogt float %x, 3.0
  br i1 %large, label %kill, label %demote
kill:
  %stays = fcmp olt float %x, 5.0
  call void @llvm.amdgcn.kill(i1 %stays)
  br label %join
demote:
  %first = fcmp olt float %x, 1.5
  call void @llvm.amdgcn.wqm.demote(i1 %first)
  br label %join
join:
  %twice = fadd float %x, %x
  %bits = bitcast float %twice to i32
  %second = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %bits, i32 85, i32 15, i32 15, i1 true)
  %helped = call i32 @llvm.amdgcn.wqm.i32(i32 %second)
  %y = bitcast i32 %helped to float
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %y, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
