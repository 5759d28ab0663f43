; RUN: not llc -mtriple=spirv64 %s -o %t.spv 2>&1 | FileCheck %s

; CHECK: cyclic-initializer.ll:[[#@LINE+1]]:1: error: SPIR-V cannot initialize a variable with its own address
@ring = addrspace(1) global ptr addrspace(1) @ring
