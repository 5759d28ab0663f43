/** What OpenCL C's builtins mean, written from its specification and apart from the bodies that back ends link in. */
package dev.wavesmith.run.interpreter.opencl;
