export { clustersOf, crossSumsOf, mergeCrossSums, type BattleTotals, type CrossSums } from './clusters.ts';
export { Collector, distributionOf } from './collector.ts';
export {
  isApproximate,
  mergeClusters,
  mergeDistributions,
  type Clusters,
  type Distribution,
} from './distribution.ts';
export {
  ALPHA,
  normalEstimate,
  pairedRateDifference,
  rateEstimate,
  strictRateEstimate,
  zScore,
  type Estimate,
  type Interval,
} from './estimates.ts';
export { addExact, roundExact, type Exact } from './exact.ts';
export { alphaPerLook, doublingLooks, looksForPrecision } from './looks.ts';
export {
  deviationOf,
  meanEstimate,
  meanOf,
  pairedMeanDifference,
  percentileEstimate,
  percentileOf,
} from './summaries.ts';
