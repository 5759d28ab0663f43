; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - | FileCheck %s --check-prefixes=CHECK,V6
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -amdhsa-code-object-version=4 %s -o - | FileCheck %s --check-prefixes=CHECK,V4
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 %s -o - | FileCheck %s --check-prefix=NO-OS
; NO-OS: s_load_dwordx2 s[{{.*}}], 0x24

; CHECK:      - .actual_access: write_only
; CHECK-NEXT:   .address_space: global
; CHECK-NEXT:   .is_restrict: true
; CHECK-NEXT:   .name: out
; CHECK-NEXT:   .offset: 0
; CHECK-NEXT:   .size: 8
; CHECK-NEXT:   .type_name: 'int*'
; CHECK:        .name: local
; CHECK-NEXT:   .offset: 8
; CHECK-NEXT:   .pointee_align: 16
; CHECK:        .name: three
; CHECK-NEXT:   .offset: 12
; CHECK-NEXT:   .size: 4
; CHECK:        .name: pair
; CHECK-NEXT:   .offset: 32
; CHECK-NEXT:   .size: 16
; CHECK-NEXT:   .value_kind: by_value
; CHECK-NEXT: - .offset: 48
; V6:           .value_kind: hidden_block_count_x
; V4:           .value_kind: hidden_global_offset_x
; CHECK-NOT:    hidden_hostcall_buffer
; V6:           hidden_dynamic_lds_size
; CHECK:      .kernarg_segment_align: 32
; V6-NEXT:    .kernarg_segment_size: 304
; V4-NEXT:    .kernarg_segment_size: 104
; CHECK-NEXT: .max_flat_workgroup_size: 64
define amdgpu_kernel void @arguments(ptr addrspace(1) noalias writeonly %out, ptr addrspace(3) align 16 %local, <3 x i8> %three, ptr addrspace(4) byref({ i32, i64 }) align 32 %pair) "amdgpu-no-hostcall-ptr" !kernel_arg_type !0 !kernel_arg_type_qual !1 !reqd_work_group_size !2 {
  store i32 0, ptr addrspace(1) %out
  ret void
}

!0 = !{!"int*"}
!1 = !{!"restrict"}
!2 = !{i32 8, i32 8, i32 1}
