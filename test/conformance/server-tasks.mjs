// The fixture's tools that run as tasks.
import { setTimeout } from "node:timers/promises"
import { inputRequired, inputResponse } from "@modelcontextprotocol/server"
import { declaresTasksExtension, InMemoryTaskStore, TasksExtension } from "@modelcontextprotocol/server/ext/tasks"

const store = new InMemoryTaskStore()

export const tasksExtension = () => new TasksExtension(store, { defaultPollIntervalMs: 50 })

const says = (text) => ({ content: [{ type: "text", text }] })

const question = (name, type = "string") => ({
  method: "elicitation/create",
  params: { message: `Give the ${name}.`, requestedSchema: { type: "object", properties: { [name]: { type } } } },
})

const asTask = (work) => async (args, mcpReq) => {
  const created = await tasksExtension().create({ mcpReq })
  const task = store.handle(created.taskId)
  work(args, task).then(task.complete, ({ message }) => task.fail({ code: -32603, message }))
  return created
}

const compute = async ({ seconds = 0 }, task) => {
  await task?.status("Computing.")
  return setTimeout(seconds * 1000, says("Computed."), { signal: task?.signal })
}

const asking = (questions) => asTask(async (_, task) => says(JSON.stringify(await task.requireInput(questions))))

export const taskTools = {
  greet: ({ name }) => says(`Hello, ${name}!`),
  slow_compute: (args, mcpReq) => (declaresTasksExtension({ mcpReq }) ? asTask(compute)(args, mcpReq) : compute(args)),
  failing_job: asTask(() => setTimeout(100, { ...says("The job failed."), isError: true })),
  protocol_error_job: asTask(() => Promise.reject(new Error("The job broke."))),
  confirm_delete: asking({ confirm: question("confirm", "boolean") }),
  multi_input: asking({ name: question("name"), confirm: question("confirm", "boolean") }),
  test_tool_with_task: (args, mcpReq) =>
    inputResponse(mcpReq.inputResponses, "user_name").kind === "missing"
      ? inputRequired({ inputRequests: { user_name: question("name") } })
      : asTask(async () => says(JSON.stringify(mcpReq.inputResponses)))(args, mcpReq),
}
