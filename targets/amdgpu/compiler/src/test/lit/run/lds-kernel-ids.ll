; The kernels keep @slot and the dynamic LDS at different addresses, so the functions look them up by the kernel's id.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --kernel small --global 1 'i32[]:0,0,0' local:8 | FileCheck %s --check-prefix=SMALL
; RUN: wavesmith run %t.hsaco --kernel large --global 1 'i32[]:0,0,0' local:8 | FileCheck %s --check-prefix=LARGE
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --kernel large --global 1 'i32[]:0,0,0' local:8 | FileCheck %s --check-prefix=LARGE
; RUN: wavesmith compile %s --target gfx1200 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --kernel large --global 1 'i32[]:0,0,0' local:8 | FileCheck %s --check-prefix=LARGE
; SMALL: argument 1 = i32[]:7,8,4
; LARGE: argument 1 = i32[]:7,8,4004

@slot = addrspace(3) global i32 poison
@array = addrspace(3) global [1000 x i32] poison
@dynamic = external addrspace(3) global [0 x i32]

; CHECK-LABEL: fill:
; CHECK: llvm.amdgcn.lds.offset.table@rel32@lo
define void @fill() noinline {
  store i32 7, ptr addrspace(3) @slot
  store i32 8, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @dynamic, i32 1)
  ret void
}

define void @between() noinline "amdgpu-no-lds-kernel-id" {
  call void @fill() "amdgpu-no-lds-kernel-id"
  ret void
}

define void @report(ptr addrspace(1) %out, i32 %size) alwaysinline {
  call void @between()
  %first = load i32, ptr addrspace(3) @slot
  %second = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @dynamic, i32 1)
  %one = insertelement <3 x i32> poison, i32 %first, i32 0
  %two = insertelement <3 x i32> %one, i32 %second, i32 1
  %all = insertelement <3 x i32> %two, i32 %size, i32 2
  store <3 x i32> %all, ptr addrspace(1) %out, align 4
  ret void
}

; CHECK-LABEL: small:
; CHECK: s_mov_b32 s15, 0
; CHECK: .amdhsa_group_segment_fixed_size 4{{$}}
define amdgpu_kernel void @small(ptr addrspace(1) %out, ptr addrspace(3) %room) {
  %size = call i32 @llvm.amdgcn.groupstaticsize()
  call void @report(ptr addrspace(1) %out, i32 %size)
  ret void
}

; CHECK-LABEL: large:
; CHECK: s_mov_b32 s15, 1
; CHECK: .amdhsa_group_segment_fixed_size 4004
define amdgpu_kernel void @large(ptr addrspace(1) %out, ptr addrspace(3) %room) {
  store volatile i32 1, ptr addrspace(3) @array
  %size = call i32 @llvm.amdgcn.groupstaticsize()
  call void @report(ptr addrspace(1) %out, i32 %size)
  ret void
}

; CHECK-LABEL: llvm.amdgcn.lds.offset.table:
