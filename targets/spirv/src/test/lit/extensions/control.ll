; Function pointers, inline assembly and arrays of variable length.
; RUN: llc --spirv-ext=+SPV_INTEL_function_pointers,+SPV_INTEL_inline_assembly,+SPV_INTEL_variable_length_array %s -o - | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-DAG: %[[#ADDRESS:]] = OpConstantFunctionPointerINTEL %[[#]] %[[#TWICE:]]
; CHECK-DAG: %[[#SNIPPET:]] = OpAsmINTEL %[[#]] %[[#]] %[[#]] "mov $0 $1" "=r,r"
; CHECK: %[[#SAVED:]] = OpSaveMemoryINTEL
; CHECK: OpVariableLengthArrayINTEL
; CHECK: %[[#CHOSEN:]] = OpSelect %[[#]] %[[#]] %[[#ADDRESS]]
; CHECK: %[[#RESULT:]] = OpFunctionPointerCallINTEL %[[#]] %[[#CHOSEN]]
; CHECK: OpAsmCallINTEL %[[#]] %[[#SNIPPET]] %[[#RESULT]]
; CHECK: OpRestoreMemoryINTEL %[[#SAVED]]
define spir_kernel void @choose(i1 %doubles, i32 %n) {
  %saved = call ptr @llvm.stacksave.p0()
  %array = alloca i32, i32 %n
  %chosen = select i1 %doubles, ptr @twice, ptr null
  %result = call spir_func i32 %chosen(i32 %n)
  %moved = call i32 asm "mov $0 $1", "=r,r"(i32 %result)
  store i32 %moved, ptr %array
  call void @llvm.stackrestore.p0(ptr %saved)
  ret void
}

; CHECK: %[[#TWICE]] = OpFunction
define spir_func i32 @twice(i32 %n) {
  %result = shl i32 %n, 1
  ret i32 %result
}
