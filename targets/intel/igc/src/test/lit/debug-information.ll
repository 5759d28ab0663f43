; A replacement takes the call's line and variable, and stays after the variables before it.
; Only a call that becomes a constant loses its line.
; RUN: igc_opt -enable-debugify -igc-sub-group-func-resolution -S %s 2>&1 | FileCheck %s --implicit-check-not=WARNING

; CHECK:      WARNING: Missing line 3
; CHECK-NEXT: CheckModuleDebugify: PASS
; CHECK:      %twice = add i32 %x, %x
; CHECK-NEXT: call void @llvm.dbg.value(metadata i32 %twice,
; CHECK-NEXT: %simdLaneId16 = call i16 @llvm.genx.GenISA.simdLaneId(), !dbg [[LINE:![0-9]+]]
; CHECK-NEXT: %simdLaneId = zext i16 %simdLaneId16 to i32, !dbg [[LINE]]
; CHECK-NEXT: call void @llvm.dbg.value(metadata i32 %simdLaneId,
; CHECK-NEXT: call void @llvm.dbg.value(metadata i32 8,
; CHECK:      [[LINE]] = !DILocation(line: 2, column: 1,
define spir_kernel void @lines(i32 %x) {
  %twice = add i32 %x, %x
  %lane = call i32 @__builtin_IB_get_simd_id()
  %size = call i32 @__builtin_IB_get_simd_size()
  ret void
}

declare i32 @__builtin_IB_get_simd_id()
declare i32 @__builtin_IB_get_simd_size()

!igc.functions = !{!0}
!0 = !{ptr @lines, !{!{!"sub_group_size", i32 8}}}
