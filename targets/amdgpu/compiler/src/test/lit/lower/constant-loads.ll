; A piece of constant memory is loaded as the dword around it, if that is known to be aligned.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0 -stop-after=legalize-accesses %s -o - | FileCheck %s

; CHECK-LABEL: @group_height(
; CHECK: [[AT:%[0-9]+]] = getelementptr i8, ptr addrspace(4) %hidden, i64 12
; CHECK-NEXT: [[WORD:%.+]] = load i32, ptr addrspace(4) [[AT]], align 4
; CHECK-NEXT: lshr i32 [[WORD]], 16
define i16 @group_height() {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %address = getelementptr i8, ptr addrspace(4) %hidden, i64 14
  %height = load i16, ptr addrspace(4) %address, align 2
  ret i16 %height
}

; CHECK-LABEL: @unknown(
; CHECK: load i16
define i16 @unknown(ptr addrspace(4) %address) {
  %value = load i16, ptr addrspace(4) %address, align 2
  ret i16 %value
}
