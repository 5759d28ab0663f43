; Under PAL, a shader loads its scratch descriptor from the global table.
; Each work-item of several waves keeps its id in an array on the stack.
; REQUIRES: ld.lld-22
; DEFINE: %{gpu} =
; DEFINE: %{run} = sed -e 's/^  PAL//' -e '/^  BARE/d' %S/Inputs/foreign-launch.s > %t.s \
; DEFINE:   && sed -n -e '/^entry:/,/s_endpgm/p' %t.entry.s >> %t.s \
; DEFINE:   && llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=%{gpu} -filetype=obj %t.s -o %t.o && ld.lld-22 -shared %t.o -o %t.hsaco \
; DEFINE:   && wavesmith run %t.hsaco --global 128 --local 128 'i32[128]' | FileCheck %s
; REDEFINE: %{gpu} = gfx900
; RUN: llc -mcpu=gfx900 %s -o %t.entry.s && %{run}
; RUN: llc-22 -mcpu=gfx900 %s -o %t.entry.s && %{run}
; REDEFINE: %{gpu} = gfx1030
; RUN: llc -mcpu=gfx1030 %s -o %t.entry.s && %{run}
; RUN: llc-22 -mcpu=gfx1030 %s -o %t.entry.s && %{run}

; CHECK: i32[]:0,1,2,3,{{.*}},63,64,65,{{.*}},126,127

target triple = "amdgcn--amdpal"

define amdgpu_cs void @entry(i32 inreg %table, ptr addrspace(1) inreg %out, i32 %id) {
  %array = alloca [64 x i32], addrspace(5)
  %index = and i32 %id, 63
  %slot = getelementptr i32, ptr addrspace(5) %array, i32 %index
  store volatile i32 %id, ptr addrspace(5) %slot
  %kept = load volatile i32, ptr addrspace(5) %slot
  %element = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %kept, ptr addrspace(1) %element
  ret void
}
