; A triple's version decides which instructions may be used. Without one, the module gets the version that it needs.
; REQUIRES: spirv-tools
; RUN: llc -mtriple=spirv64 %s -filetype=obj -o %t && spirv-val %t && spirv-dis %t | FileCheck %s
; RUN: not llc -mtriple=spirv64v1.4 %s -o - 2>&1 | FileCheck %s --check-prefix=OLD
; RUN: not llc -mtriple=spirv64v2.0 %s -o - 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; CHECK: Version: 1.5
; UNKNOWN: error: unknown SPIR-V version '2.0'
define i32 @from(i32 %lane) {
  ; OLD: versions.ll:[[#@LINE+1]]:3: error: a broadcast from a lane that is not constant needs SPIR-V 1.5, but the target is version 1.4
  %value = call i32 @__spirv_GroupNonUniformBroadcast(i32 3, i32 7, i32 %lane)
  ret i32 %value
}

declare i32 @__spirv_GroupNonUniformBroadcast(i32, i32, i32)
