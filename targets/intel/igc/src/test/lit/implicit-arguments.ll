; A callee's implicit arguments reach it through its callers, renumbered for the images that each passes.
; RUN: igc_opt -igc-wi-func-analysis -igc-image-func-analysis -igc-add-implicit-args -igc-wi-func-resolution \
; RUN:   -igc-image-func-resolution -instsimplify -igc-serialize-metadata -S %s | FileCheck %s
; RUN: not igc_opt -igc-wi-func-resolution -S %s 2>&1 | FileCheck %s --check-prefix=EARLY
; EARLY: error: __builtin_IB_get_group_id needs the implicit argument %r0; run --igc-wi-func-analysis

; CHECK-LABEL: define i32 @helper(i32 %image, i32 %sampler, <8 x i32> %r0, i16 %localIdX, i16 %localIdY, i16 %localIdZ,
; CHECK-SAME:    i32 %imageWidth, i32 %smpAddress)
; CHECK-NEXT:  %groupId = extractelement <8 x i32> %r0, i32 7
; CHECK-NEXT:  %localIdY1 = zext i16 %localIdY to i32
; CHECK:       add i32 %imageWidth, %smpAddress
define i32 @helper(i32 %image, i32 %sampler) {
  %group = call i32 @__builtin_IB_get_group_id(i32 2)
  %lane = call i32 @__builtin_IB_get_local_id_y()
  %width = call i32 @__builtin_IB_get_image_width(i32 %image)
  %mode = call i32 @__builtin_IB_get_address_mode(i32 %sampler)
  %id = add i32 %group, %lane
  %properties = add i32 %width, %mode
  %all = add i32 %id, %properties
  ret i32 %all
}

; CHECK-LABEL: @kernel(ptr %out, i32 %image, <8 x i32> %r0, <8 x i32> %payloadHeader, i16 %localIdX,
; CHECK-NEXT:  %result = call i32 @helper(i32 %image, i32 22, <8 x i32> %r0, {{.*}}, i32 %imageWidth, i32 3)
define spir_kernel void @kernel(ptr %out, i32 %image) {
  %result = call i32 @helper(i32 %image, i32 22)
  store i32 %result, ptr %out
  ret void
}

; CHECK-DAG: [[WIDTH:![0-9]+]] = !{!"argId", i32 22}
; CHECK-DAG: [[SECOND:![0-9]+]] = !{!"explicitArgNum", i32 1}
; CHECK-DAG: !{!"implicitArgInfoListVec[5]", [[WIDTH]], [[SECOND]],

declare i32 @__builtin_IB_get_group_id(i32)
declare i32 @__builtin_IB_get_local_id_y()
declare i32 @__builtin_IB_get_image_width(i32)
declare i32 @__builtin_IB_get_address_mode(i32)

!100 = !{ptr @kernel, !{!{!"function_type", i32 0}}}
!igc.functions = !{!100}
