import { z } from "zod";
import { checkLedger } from "./check.ts";
import { COMMITMENT_TYPES, EVIDENCE_TYPES, isBlank, STATUSES } from "./format.ts";

const Words = z.string().refine((text) => !isBlank(text), "must not be blank");

/** What became of a commitment. */
export const FulfillmentStatus = z.enum(STATUSES);
export type FulfillmentStatus = z.infer<typeof FulfillmentStatus>;

/** A commitment as extraction writes it. */
export const Extracted = z.object({
  commitment_text: Words,
  commitment_type: z.enum(COMMITMENT_TYPES),
  required_evidence_type: z.enum(EVIDENCE_TYPES),
});

/** One thing that a revision is to do. The status is absent until the revision has run. */
export const Commitment = z
  .strictObject({
    ...Extracted.shape,
    fulfillment_status: FulfillmentStatus.optional(),
    unfulfilled_rationale: Words.optional(),
  })
  .refine(
    ({ fulfillment_status = "fulfilled", unfulfilled_rationale }) =>
      unfulfilled_rationale === undefined || fulfillment_status !== "fulfilled",
    {
      path: ["unfulfilled_rationale"],
      message: "needs a status other than fulfilled",
    },
  );
export type Commitment = z.infer<typeof Commitment>;

/** One point of a review, with its commitments. Other keys are kept. */
export const Concern = z
  .looseObject({
    concern_id: Words,
    commitment_extracted: z.array(Commitment),
    authors_claim: z.string().optional(),
    revision_location: z.string().optional(),
    residual_action: z.string().optional(),
  })
  .superRefine((concern, context) => {
    for (const { message } of checkLedger([concern]).errors) context.addIssue(message);
  });
export type Concern = z.infer<typeof Concern>;

/** A list of concerns. */
export const Ledger = z.array(Concern);
export type Ledger = z.infer<typeof Ledger>;

/** Cases that state which advisories their commitments should raise. */
export const Calibration = z
  .looseObject({
    cases: z.array(
      z.looseObject({
        case_id: Words,
        expected_commitments: z.array(Commitment),
        expected_commitment_gap: z.boolean(),
        expected_evidence_type_unspecified: z.boolean().optional(),
      }),
    ),
  })
  .superRefine((calibration, context) => {
    for (const { path, message } of checkLedger(calibration).errors) context.addIssue(`${path}: ${message}`);
  });
export type Calibration = z.infer<typeof Calibration>;

/** A reviser's word on the commitment that `id` names. */
export const CommitmentReport = z.object({
  id: z.string(),
  status: FulfillmentStatus,
  rationale: z.string().nullish(),
});
export type CommitmentReport = z.infer<typeof CommitmentReport>;

/** What `verifyCommitments` writes. */
export const Advisories = z.array(
  z.object({ code: z.enum(["COMMITMENT_GAP", "EVIDENCE_TYPE_UNSPECIFIED"]), path: z.string(), message: z.string() }),
);
export type Advisories = z.infer<typeof Advisories>;
