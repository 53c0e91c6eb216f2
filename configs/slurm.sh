#!/bin/sh
# sbatch configs/slurm.sh CAMPAIGN.yaml [OPTIONS OF tourney launch]
#
# Submit it again until `tourney status` says "finished": each job goes on where the last stopped.
# Set the size and time here or on sbatch's command line.
#
#SBATCH --job-name=tourney
#SBATCH --ntasks=64
#SBATCH --time=24:00:00
# Set this to the campaign's limits.threads.
#SBATCH --cpus-per-task=1
# Drain before the job ends. The lead, in seconds, should exceed the campaign's limits.time.
#SBATCH --signal=B:USR1@3900
# Keep the job when one of its nodes fails.
#SBATCH --no-kill

# Not srun, which ends the whole step when one rank dies. With exec, the signal reaches tourney.
exec tourney launch -n "$SLURM_NTASKS" "$@"
