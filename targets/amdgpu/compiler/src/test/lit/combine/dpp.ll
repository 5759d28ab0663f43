; A folded DPP move leaves the lanes that it skips with what the operation makes of its old value.
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=CODE --implicit-check-not=v_mov_b32_dpp
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 4 --local 4 'i32[16]' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 4 --local 4 'i32[16]' | FileCheck %s

; CODE-DAG: v_sub_u32_dpp
; CODE-DAG: v_max_u32_dpp
; CODE-DAG: v_xor_b32_dpp
; CODE-DAG: v_and_b32_dpp
; The lanes hold 3, 6, 9 and 12.
; CHECK: i32[]:2,6,3,0,-3,9,5,2,-3,12,15,0,-3,12,5,8
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @skipped(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %next = add i32 %lane, 1
  %x = mul i32 %next, 3
  %previous = call i32 @llvm.amdgcn.update.dpp.i32(i32 5, i32 %x, i32 273, i32 15, i32 15, i1 false)
  %difference = sub i32 %previous, %x
  %following = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %x, i32 257, i32 15, i32 15, i1 false)
  %largest = call i32 @llvm.umax.i32(i32 %following, i32 %x)
  %orZero = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 false)
  %changed = xor i32 %orZero, %x
  %orLane = call i32 @llvm.amdgcn.update.dpp.i32(i32 %lane, i32 %x, i32 273, i32 15, i32 15, i1 false)
  %common = and i32 %orLane, %x
  %a = insertelement <4 x i32> poison, i32 %difference, i32 0
  %b = insertelement <4 x i32> %a, i32 %largest, i32 1
  %c = insertelement <4 x i32> %b, i32 %changed, i32 2
  %d = insertelement <4 x i32> %c, i32 %common, i32 3
  %place = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %lane
  store <4 x i32> %d, ptr addrspace(1) %place
  ret void
}
