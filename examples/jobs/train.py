"""Data-parallel training that survives restarts, and ends with the weights of a run that had none.

It runs under torchrun or mpirun, on GPUs or CPUs. docs/researchers.md has the command.
"""

import argparse
import hashlib
import os
import signal
import uuid
from pathlib import Path

import torch
import torch.distributed as dist

FEATURES = 32
KEPT_CHECKPOINTS = 2


def join_ranks():
    """Returns this rank's device."""
    for name in ("RANK", "LOCAL_RANK"):
        os.environ.setdefault(name, os.environ.get(f"OMPI_COMM_WORLD_{name}", "0"))
    os.environ.setdefault("WORLD_SIZE", os.environ.get("OMPI_COMM_WORLD_SIZE", "1"))
    if not torch.cuda.is_available():
        dist.init_process_group("gloo")
        return torch.device("cpu")
    device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
    torch.cuda.set_device(device)
    dist.init_process_group("nccl")
    return device


def batch(step):
    """Depends on the step and the rank alone, so that a resumed run sees the same data."""
    generator = torch.Generator().manual_seed(step * dist.get_world_size() + dist.get_rank())
    inputs = torch.randn(64, FEATURES, generator=generator)
    return inputs, inputs.sum(dim=1, keepdim=True).sin()


def save(folder, step, model, optimizer):
    """A checkpoint counts once its `.done` file exists. Unlike a rename, that also works on S3."""
    if dist.get_rank() == 0:
        # A name of its own, as a node that is only cut off may still be writing this step.
        path = folder / f"step-{step:012}-{uuid.uuid4().hex[:8]}.pt"
        with path.open("wb") as file:
            torch.save({"step": step, "model": model.state_dict(), "optimizer": optimizer.state_dict()}, file)
            file.flush()
            os.fsync(file.fileno())
        path.with_suffix(".done").write_text("done\n")
        for marker in sorted(folder.glob("*.done"))[:-KEPT_CHECKPOINTS]:
            marker.unlink()
            marker.with_suffix(".pt").unlink()
        print(f"saved step {step}")
    dist.barrier()  # No rank exits while another still saves.


def resume(folder, model, optimizer):
    """Returns the number of steps that are done. Rank 0 chooses the checkpoint, so that all load the same."""
    newest = [max(folder.glob("*.done"), default=None)]
    dist.broadcast_object_list(newest)
    if newest[0] is None:
        return 0
    state = torch.load(newest[0].with_suffix(".pt"), map_location="cpu")
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    return state["step"]


def on_any_rank(condition, device):
    flag = torch.tensor(int(condition), device=device)
    dist.all_reduce(flag, dist.ReduceOp.MAX)
    return bool(flag)


def train(folder, steps, save_every):
    device = join_ranks()
    torch.manual_seed(0)
    layers = torch.nn.Linear(FEATURES, 64), torch.nn.Tanh(), torch.nn.Linear(64, 1)
    model = torch.nn.Sequential(*layers).to(device)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)
    folder.mkdir(parents=True, exist_ok=True)
    done = resume(folder, model, optimizer)
    parallel = torch.nn.parallel.DistributedDataParallel(model)
    # The handler only takes note. Until here there was nothing to save, and SIGTERM ended the rank at once.
    signals = []
    signal.signal(signal.SIGTERM, lambda number, _frame: signals.append(number))

    for step in range(done + 1, steps + 1):
        inputs, targets = (tensor.to(device) for tensor in batch(step))
        loss = torch.nn.functional.mse_loss(parallel(inputs), targets)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if dist.get_rank() == 0:
            print(f"step {step} loss {loss.item():.4f}")
        # The ranks get the signal at different moments, and must stop after the same step.
        must_stop = on_any_rank(bool(signals), device)
        if must_stop or step % save_every == 0 or step == steps:
            save(folder, step, model, optimizer)
        if must_stop:
            break
    else:
        weights = torch.nn.utils.parameters_to_vector(model.parameters()).tolist()
        if dist.get_rank() == 0:
            print(f"finished with weights {hashlib.sha256(repr(weights).encode()).hexdigest()[:16]}")
    dist.destroy_process_group()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoints", type=Path, help="a folder on a claim")
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--save-every", type=int, default=1000)
    arguments = parser.parse_args()
    train(arguments.checkpoints, arguments.steps, arguments.save_every)


if __name__ == "__main__":
    main()
