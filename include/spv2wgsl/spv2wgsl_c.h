/* The C99 interface of spv2wgsl. Every function may be called from many threads at once.
 *
 * Options go in as JSON (docs/options.md) and the result is opaque, so later releases can add to
 * both without breaking a program that was compiled against this one. */
#ifndef SPV2WGSL_SPV2WGSL_C_H_
#define SPV2WGSL_SPV2WGSL_C_H_

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C. */
#include <stddef.h>

#include "spv2wgsl/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Treat a value that a later release adds as a failure. */
typedef enum spv2wgsl_status {
  SPV2WGSL_OK = 0,
  SPV2WGSL_REFUSED = 1,          /**< The module cannot be translated; see the diagnostics. */
  SPV2WGSL_INVALID_ARGUMENT = 2, /**< The options or another argument; see the diagnostics. */
  SPV2WGSL_OUT_OF_MEMORY = 3,
  SPV2WGSL_INTERNAL_ERROR = 4 /**< A bug in spv2wgsl; see the diagnostics. */
} spv2wgsl_status;

/** Owns every string that is read from it. NULL is a valid result, and means out of memory. */
typedef struct spv2wgsl_result spv2wgsl_result;

/** Translates `size` bytes of any alignment: a binary module of either byte order, or assembly
 * text. `options_json` may be NULL. Pass the result to spv2wgsl_result_free(). */
SPV2WGSL_EXPORT spv2wgsl_result* spv2wgsl_translate(const void* bytes, size_t size,
                                                    const char* options_json);

/** Describes the module's control flow instead. `format` is "text", "dot" or "json". */
SPV2WGSL_EXPORT spv2wgsl_result* spv2wgsl_dump_cfg(const void* bytes, size_t size,
                                                   const char* format, const char* options_json);

SPV2WGSL_EXPORT spv2wgsl_status spv2wgsl_result_status(const spv2wgsl_result* result);

/* These return UTF-8 that ends in NUL, and never NULL. What a result lacks is "". */

/** The translation. */
SPV2WGSL_EXPORT const char* spv2wgsl_result_wgsl(const spv2wgsl_result* result);
/** Reflection as JSON (docs/reflection.md), if the options set "reflect". */
SPV2WGSL_EXPORT const char* spv2wgsl_result_reflection(const spv2wgsl_result* result);
/** What spv2wgsl_dump_cfg() made; its layout may change. */
SPV2WGSL_EXPORT const char* spv2wgsl_result_cfg(const spv2wgsl_result* result);
/** Errors and warnings as a compiler would print them. */
SPV2WGSL_EXPORT const char* spv2wgsl_result_messages(const spv2wgsl_result* result);
/** Errors and warnings as a JSON array, which is "[]" if there are none. */
SPV2WGSL_EXPORT const char* spv2wgsl_result_diagnostics(const spv2wgsl_result* result);

SPV2WGSL_EXPORT void spv2wgsl_result_free(spv2wgsl_result* result);

/** The release, as "major.minor.patch". */
SPV2WGSL_EXPORT const char* spv2wgsl_version(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */

#endif /* SPV2WGSL_SPV2WGSL_C_H_ */
