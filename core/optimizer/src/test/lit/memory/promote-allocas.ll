; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=promote-allocas,combine %s | FileCheck %s

; CHECK-LABEL: @copied(
; CHECK-NEXT: ret float %y
define float @copied(i32 %x, float %y) {
  %a = alloca { i32, float }
  %b = alloca { i32, float }
  %a.y = getelementptr i8, ptr %a, i64 4
  %b.y = getelementptr i8, ptr %b, i64 4
  store i32 %x, ptr %a
  store float %y, ptr %a.y
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  %result = load float, ptr %b.y
  ret float %result
}

; CHECK-LABEL: @indexed(
; CHECK-NEXT: [[ARRAY:%.+]] = insertelement <4 x i32> zeroinitializer, i32 7, i32 %i
; CHECK-NEXT: extractelement <4 x i32> [[ARRAY]], i32 %j
define i32 @indexed(i32 %i, i32 %j) {
  %array = alloca [4 x i32]
  call void @llvm.memset.p0.i64(ptr %array, i8 0, i64 16, i1 false)
  %at.i = getelementptr i32, ptr %array, i32 %i
  %at.j = getelementptr i32, ptr %array, i32 %j
  store i32 7, ptr %at.i
  %result = load i32, ptr %at.j
  ret i32 %result
}

; CHECK-LABEL: @escapes(
; CHECK-NEXT: alloca i32
define i32 @escapes(ptr %out) {
  %a = alloca i32
  store ptr %a, ptr %out
  %result = load i32, ptr %a
  ret i32 %result
}
