; Sixteen addresses that are each one operation from a common base are computed in the loop, and nothing spills.
; RUN: llc -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s --implicit-check-not=scratch_
; RUN: wavesmith check %s --target gfx1100 --global 32 --local 32 'i32[32]' i32:3
; CHECK:         [[LOOP:.LBB[0-9_]+]]:
; CHECK-COUNT-8: xor_b32
; CHECK:         s_cbranch_scc{{.}} [[LOOP]]
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [4096 x i8] poison, align 16

define amdgpu_kernel void @swizzled(ptr addrspace(1) %out, i32 %n) "amdgpu-num-vgpr"="14" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = shl i32 %id, 7
  %column = shl i32 %id, 2
  %base = or i32 %row, %column
  %x0 = xor i32 %base, 4
  %at0 = getelementptr i8, ptr addrspace(3) @tile, i32 %x0
  %x1 = xor i32 %base, 8
  %at1 = getelementptr i8, ptr addrspace(3) @tile, i32 %x1
  %x2 = xor i32 %base, 12
  %at2 = getelementptr i8, ptr addrspace(3) @tile, i32 %x2
  %x3 = xor i32 %base, 16
  %at3 = getelementptr i8, ptr addrspace(3) @tile, i32 %x3
  %x4 = xor i32 %base, 20
  %at4 = getelementptr i8, ptr addrspace(3) @tile, i32 %x4
  %x5 = xor i32 %base, 24
  %at5 = getelementptr i8, ptr addrspace(3) @tile, i32 %x5
  %x6 = xor i32 %base, 28
  %at6 = getelementptr i8, ptr addrspace(3) @tile, i32 %x6
  %x7 = xor i32 %base, 32
  %at7 = getelementptr i8, ptr addrspace(3) @tile, i32 %x7
  %x8 = xor i32 %base, 36
  %at8 = getelementptr i8, ptr addrspace(3) @tile, i32 %x8
  %x9 = xor i32 %base, 40
  %at9 = getelementptr i8, ptr addrspace(3) @tile, i32 %x9
  %x10 = xor i32 %base, 44
  %at10 = getelementptr i8, ptr addrspace(3) @tile, i32 %x10
  %x11 = xor i32 %base, 48
  %at11 = getelementptr i8, ptr addrspace(3) @tile, i32 %x11
  %x12 = xor i32 %base, 52
  %at12 = getelementptr i8, ptr addrspace(3) @tile, i32 %x12
  %x13 = xor i32 %base, 56
  %at13 = getelementptr i8, ptr addrspace(3) @tile, i32 %x13
  %x14 = xor i32 %base, 60
  %at14 = getelementptr i8, ptr addrspace(3) @tile, i32 %x14
  %x15 = xor i32 %base, 64
  %at15 = getelementptr i8, ptr addrspace(3) @tile, i32 %x15
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(3) %at0
  store volatile i32 %i, ptr addrspace(3) %at1
  store volatile i32 %i, ptr addrspace(3) %at2
  store volatile i32 %i, ptr addrspace(3) %at3
  store volatile i32 %i, ptr addrspace(3) %at4
  store volatile i32 %i, ptr addrspace(3) %at5
  store volatile i32 %i, ptr addrspace(3) %at6
  store volatile i32 %i, ptr addrspace(3) %at7
  store volatile i32 %i, ptr addrspace(3) %at8
  store volatile i32 %i, ptr addrspace(3) %at9
  store volatile i32 %i, ptr addrspace(3) %at10
  store volatile i32 %i, ptr addrspace(3) %at11
  store volatile i32 %i, ptr addrspace(3) %at12
  store volatile i32 %i, ptr addrspace(3) %at13
  store volatile i32 %i, ptr addrspace(3) %at14
  store volatile i32 %i, ptr addrspace(3) %at15
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  %last = load i32, ptr addrspace(3) %at15
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %last, ptr addrspace(1) %place
  ret void
}
