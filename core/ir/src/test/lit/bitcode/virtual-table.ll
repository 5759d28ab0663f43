; The range on a pointer into a table of virtual functions is passed over.
; REQUIRES: opt-22
; RUN: opt-22 %s -o %t.bc
; RUN: opt -S %t.bc | FileCheck %s
; RUN: opt -S %s | FileCheck %s

; CHECK: @object = global ptr getelementptr inbounds ({ [3 x ptr] }, ptr @table, i32 0, i32 0, i32 2)
@table = external constant { [3 x ptr] }
@object = global ptr getelementptr inbounds inrange(-16, 8) ({ [3 x ptr] }, ptr @table, i32 0, i32 0, i32 2)
