; RUN: opt -S -passes=infer-unused-inputs %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

declare void @unknown()

define i32 @row() {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret i32 %y
}

; CHECK: @reads_row() [[ROW:#[0-9]+]] {
define amdgpu_kernel void @reads_row() {
  %y = call i32 @row()
  ret void
}

; CHECK: @calls_unknown() {
define amdgpu_kernel void @calls_unknown() {
  call void @unknown()
  ret void
}

; CHECK: attributes [[ROW]] = {{.*}}"amdgpu-no-queue-ptr"{{.*}}"amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-z"
