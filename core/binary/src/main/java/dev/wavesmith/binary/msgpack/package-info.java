/** MessagePack, the encoding of the metadata note in AMDGPU code objects. */
package dev.wavesmith.binary.msgpack;
