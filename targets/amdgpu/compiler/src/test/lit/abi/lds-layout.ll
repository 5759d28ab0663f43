; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s -o - | FileCheck %s

@left = addrspace(3) global [10000 x i32] poison
@right = addrspace(3) global [10000 x i32] poison
@own = addrspace(3) global i16 poison
@dynamic = external addrspace(3) global [0 x i64]

; No kernel reaches both arrays, so they can have one address, although together they would not fit.
define void @use_left() noinline {
  store volatile i32 0, ptr addrspace(3) @left
  ret void
}

define void @use_right() noinline {
  store volatile i32 0, ptr addrspace(3) @right
  ret void
}

; CHECK: .amdhsa_kernel first
; CHECK-NEXT: .amdhsa_group_segment_fixed_size 40002
define amdgpu_kernel void @first() {
  store volatile i16 0, ptr addrspace(3) @own
  call void @use_left()
  ret void
}

; CHECK: .amdhsa_kernel second
; CHECK-NEXT: .amdhsa_group_segment_fixed_size 40000
define amdgpu_kernel void @second() {
  call void @use_right()
  ret void
}

; CHECK-LABEL: third:
; CHECK: ds_store_b64 {{.*}} offset:8
; CHECK: .amdhsa_group_segment_fixed_size 8
define amdgpu_kernel void @third() {
  store volatile i16 0, ptr addrspace(3) @own
  store volatile i64 0, ptr addrspace(3) @dynamic
  ret void
}
