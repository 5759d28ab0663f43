; RUN: igc_opt -igc-resource-allocator -igc-conv-ocl-to-common -S %s | FileCheck %s
; RUN: not igc_opt --platformtgllp -igc-error-check -disable-output %s 2>&1 | FileCheck %s --check-prefix=NO-DOUBLES
; RUN: igc_opt --platformpvc -igc-error-check -disable-output %s 2>&1 | count 0
; RUN: not igc_opt --platformdg3 %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: error: unknown platform 'dg3'; did you mean 'dg1'?

; CHECK-LABEL: @renamed(
; CHECK-NEXT:  call half @llvm.genx.GenISA.ftof.rtz.f16.f64(double %x)
; CHECK-NEXT:  call double @llvm.sqrt.f64(double %x)
; CHECK-NEXT:  [[VOTE:%.+]] = trunc i32 %n to i1
; CHECK-NEXT:  call i32 @llvm.genx.GenISA.WaveBallot(i1 [[VOTE]], i32 0)
; CHECK-NEXT:  call void @llvm.memcpy.p0.p1.i32(ptr align 8 %to, ptr addrspace(1) align 8 %from, i32 %n, i1 false)
; CHECK-NEXT:  call void @llvm.genx.GenISA.thread.exit()
define spir_kernel void @renamed(double %x, i32 %n, ptr %to, ptr addrspace(1) %from) {
  %a = call half @__builtin_IB_dtoh_rtz(double %x)
  %b = call double @__builtin_IB_native_sqrtd(double %x)
  %c = call i32 @__builtin_IB_WaveBallot(i32 %n)
  call void @__builtin_IB_memcpy_global_to_private(ptr %to, ptr addrspace(1) %from, i32 %n, i32 8)
  call void @__devicelib_exit()
  %d = call double @unlisted(double %x)
  ret void
}

; CHECK-LABEL: define double @unlisted(
; CHECK-NEXT:  call double @__builtin_IB_native_sqrtd(
define double @unlisted(double %x) {
  %root = call double @__builtin_IB_native_sqrtd(double %x)
; NO-DOUBLES: .ll:[[@LINE+1]]:{{[0-9]+}}: error: in function 'unlisted' called by kernel 'renamed': Double type is not
  %sum = fadd double %root, %x
  ret double %sum
}

declare half @__builtin_IB_dtoh_rtz(double)
declare double @__builtin_IB_native_sqrtd(double)
declare i32 @__builtin_IB_WaveBallot(i32)
declare void @__builtin_IB_memcpy_global_to_private(ptr, ptr addrspace(1), i32, i32)
declare void @__devicelib_exit()

!100 = !{ptr @renamed, !{!{!"function_type", i32 0}}}
!igc.functions = !{!100}
